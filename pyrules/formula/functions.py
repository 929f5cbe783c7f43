"""The operators and functions that formulas may use."""

import math
import operator
from collections.abc import Callable
from fractions import Fraction
from typing import Any, NamedTuple

from pyrules import dice
from pyrules.dice import Dice
from pyrules.errors import PyrulesError
from pyrules.formula.values import DICE, NUMBER, Fault, Number, OutOfRange, Type, exact, whole

# Building a roll takes about as long as this many steps of arithmetic.
DICE_COST = 20


def multiply(left: Number, right: Number) -> Number:
    return exact(left * right)


def divide(left: Number, right: Number) -> Number:
    if right == 0:
        raise Fault("It divides by zero.")
    return exact(Fraction(left, right))


def divide_down(left: Number, right: Number) -> int:
    if type(left) is type(right) is int and right:  # Making a fraction takes ten times as long.
        return left // right
    return math.floor(divide(left, right))


def remainder(left: Number, right: Number) -> Number:
    return exact(left - right * divide_down(left, right))


def _round_number(number: Number, way: str = "nearest") -> int:
    if way == "nearest":
        return math.floor(number + Fraction(1, 2))
    return math.ceil(number) if way == "up" else math.floor(number)


def _plain_dice(number: int) -> Dice:
    return Dice(constant=number)


def _floor_of(roll: Dice, by: Number) -> Dice:
    return dice.divided(roll, by, "floor")


def _ceil_of(roll: Dice, by: Number) -> Dice:
    return dice.divided(roll, by, "ceil")


def _round_of(roll: Dice, by: Number) -> Dice:
    return dice.divided(roll, by, "round")


class Function(NamedTuple):
    name: str
    apply: Callable[..., Any]
    parameters: tuple[Type, ...]
    result: Type
    reads: str = ""
    """How it is printed, with `{0}` for its first argument; by default, as a call."""
    optional: int = 0
    """How many of the last parameters may be left out."""
    repeats: bool = False
    """The last parameter may be given any number of times."""
    is_noun: bool = False
    """It reads as one thing, which needs no brackets around it."""

    @property
    def cost(self) -> int:
        """In steps of arithmetic."""
        return 1 if self.result.kind == "number" else DICE_COST

    def call(self, arguments: list[Any]) -> Any:
        try:
            if WHOLE in self.parameters:
                arguments = [
                    whole(argument) if parameter == WHOLE else argument
                    for argument, parameter in zip(arguments, self.parameters, strict=False)
                ]
            return self.apply(*arguments)
        except PyrulesError as error:
            raise OutOfRange(str(error)) from None


WHOLE = Type("number", unit="whole")
ROUNDING = Type("choice", options={"down": "down", "up": "up", "nearest": "to the nearest"})

AS_DICE = Function("number", _plain_dice, (WHOLE,), DICE, "{0}")
OF_DICE = {
    function.name: function
    for function in [
        Function("min", dice.minimum, (DICE, DICE), DICE, repeats=True),
        Function("max", dice.maximum, (DICE, DICE), DICE, repeats=True),
        Function("floor", _floor_of, (DICE, NUMBER), DICE, "{0} ÷ {1}, rounded down"),
        Function("ceil", _ceil_of, (DICE, NUMBER), DICE, "{0} ÷ {1}, rounded up"),
        Function("round", _round_of, (DICE, NUMBER), DICE, "{0} ÷ {1}, rounded off"),
    ]
}
"""What these names mean where they are given dice. Those that round take a division."""
FUNCTIONS = {
    function.name: function
    for function in [
        Function("min", min, (NUMBER, NUMBER), NUMBER, repeats=True),
        Function("max", max, (NUMBER, NUMBER), NUMBER, repeats=True),
        Function("abs", abs, (NUMBER,), NUMBER, "{0} without its sign"),
        Function("floor", math.floor, (NUMBER,), NUMBER, "{0} rounded down"),
        Function("ceil", math.ceil, (NUMBER,), NUMBER, "{0} rounded up"),
        Function("round", _round_number, (NUMBER, ROUNDING), NUMBER, "{0} rounded {1}", optional=1),
        Function("dice", dice.dice, (WHOLE, WHOLE), DICE),
        Function("fate", dice.fate, (WHOLE,), DICE, "{0} Fate dice"),
        Function("tens", dice.tens, (WHOLE,), DICE, "{0} tens dice"),
        Function("highest", dice.highest, (DICE, WHOLE), DICE, "the highest {1} of {0}", 1),
        Function("lowest", dice.lowest, (DICE, WHOLE), DICE, "the lowest {1} of {0}", 1),
        Function("successes", dice.successes, (DICE, WHOLE), DICE, "{0}, counting {1} or more"),
        Function("explode", dice.explode, (DICE, WHOLE), DICE, "{0}, adding a die on {1}", 1),
        Function("compound", dice.compound, (DICE, WHOLE), DICE, "{0}, exploding on {1}", 1),
        Function("advantage", dice.advantage, (DICE,), DICE, "{0} with advantage"),
        Function("disadvantage", dice.disadvantage, (DICE,), DICE, "{0} with disadvantage"),
        Function("reroll", dice.reroll, (DICE, WHOLE), DICE, "{0}, rerolling {1} or less once"),
        Function("dice_of", dice.dice_of, (DICE,), DICE, "the dice of {0}"),
        Function("doubled", dice.doubled, (DICE,), DICE, "{0} with twice the dice"),
        Function("faces", dice.faces, (DICE,), DICE, "{0}, read one by one"),
    ]
}


def add_dice(left: Number | Dice, right: Number | Dice) -> Dice:
    return _combine(operator.add, left, right)


def subtract_dice(left: Number | Dice, right: Number | Dice) -> Dice:
    return add_dice(left, -right)


def multiply_dice(left: Number | Dice, right: Number | Dice) -> Dice:
    return _combine(operator.mul, left, right)


def _combine(how: Callable[[Any, Any], Dice], left: Number | Dice, right: Number | Dice) -> Dice:
    try:
        return how(_whole_or_dice(left), _whole_or_dice(right))
    except PyrulesError as error:
        raise OutOfRange(str(error)) from None


def _whole_or_dice(term: Number | Dice) -> int | Dice:
    return term if isinstance(term, Dice) else whole(term)
