"""Python functions from a game's wheel, typed for formulas by their annotations."""

import inspect
from collections.abc import Callable
from fractions import Fraction
from functools import partial
from typing import Any, cast, get_type_hints

from pyrules.dice import Dice
from pyrules.errors import PyrulesError, quoted
from pyrules.formula.functions import WHOLE, Function
from pyrules.formula.values import DICE, FLAG, NUMBER, TEXT, Fault, Number, Type, exact
from pyrules.limits import MAX_TEXT

_TYPES = {int: WHOLE, Fraction: NUMBER, Number: NUMBER, bool: FLAG, str: TEXT, Dice: DICE}
_CLASSES = {"number": (int, Fraction), "flag": (bool,), "text": (str,), "dice": (Dice,)}


def from_python(name: str, function: object) -> Function:
    if not inspect.isfunction(function):
        raise PyrulesError("This is in __all__, but is not a function.", name)
    parameters = inspect.signature(function).parameters.values()
    try:
        hints = get_type_hints(function)
        types = tuple(_TYPES[hints[parameter.name]] for parameter in parameters)
        result = Type(_TYPES[hints["return"]].kind)
    except (KeyError, NameError, TypeError):
        advice = "Annotate every parameter, and the result, as int, Fraction, bool, str or Dice."
        raise PyrulesError(advice, name) from None
    if any(parameter.kind > parameter.POSITIONAL_OR_KEYWORD for parameter in parameters):
        raise PyrulesError("Formulas pass a fixed list of arguments, by position.", name)
    optional = sum(parameter.default is not parameter.empty for parameter in parameters)
    apply = partial(_guard, name, function, types, result)
    return Function(name, apply, types, result, optional=optional)


def _guard(
    name: str, function: Callable[..., Any], types: tuple[Type, ...], result: Type, *arguments: Any
) -> Any:
    """Whatever the function does wrong is a fault of the one value that called it."""
    # A parameter that may be a fraction always is one, so that dividing it gives no float.
    pairs = zip(arguments, types, strict=False)
    try:
        value = function(*(Fraction(given) if type == NUMBER else given for given, type in pairs))
    except Exception as error:
        raise Fault(f"{name} failed with {error.__class__.__name__}: {quoted(error)}") from None
    if value.__class__ not in _CLASSES[result.kind]:
        raise Fault(f"{name} should give {result}, but gave {value.__class__.__name__}.")
    if isinstance(value, str) and len(value) > MAX_TEXT:
        raise Fault(f"{name} gave more than {MAX_TEXT:,} characters.")
    return exact(cast(Number, value)) if result == NUMBER else value
