"""Which modifiers act on a value, in which order, and why the others don't."""

from collections.abc import Iterator, Sequence
from math import floor, prod
from typing import Any, Literal, NamedTuple, Protocol

from pyrules import dice
from pyrules.dice import Bonus, Dice
from pyrules.errors import PyrulesError
from pyrules.formula.nodes import NO_LOCALS, Locals
from pyrules.formula.scope import Formula
from pyrules.formula.values import Number, OutOfRange, exact, whole
from pyrules.game.definitions import (
    HOUSE_RULED,
    OPERATIONS,
    Cell,
    Each,
    Modifier,
    Operation,
)
from pyrules.game.typed import fold_name
from pyrules.sheet.values.checked import CheckedCharacter
from pyrules.sheet.values.footprints import MARKS
from pyrules.sheet.values.wording import operation_text

Reason = Literal[
    "",
    "condition",
    "zero",
    "off",
    "carried",
    "outdone",
    "cancelled",
    "replaced",
    "overruled",
    "within",
]

EVERY_MODIFIER = "*"
"""Among the ids of modifiers that are left out, this stands for all of them."""

# Applying and listing a modifier takes about as long as this many steps of arithmetic.
_COST = 20
_ORDER = {operation: rank for rank, operation in enumerate(OPERATIONS)}
_EDGES = ("advantage", "disadvantage")
_BOUNDS = ("min", "max")


class Effect(NamedTuple):
    """What one modifier does to one value. If it has a `reason`, it doesn't apply."""

    id: str
    label: str
    amount: Any = 0
    """For advantage and disadvantage: 1, or -1 where the lower total is the better."""
    reason: Reason = ""
    modifier: Modifier | None = None
    """None for a player's own."""
    local: Locals = NO_LOCALS
    kind: str = ""
    operation: Operation = "add"

    @property
    def own_id(self) -> str:
        return self.id.removeprefix("own:") if self.modifier is None else ""

    @property
    def is_granted(self) -> bool:
        """It comes with a pick from a catalog."""
        return bool(self.modifier and _entry_of(self.modifier))

    @property
    def acts(self) -> bool:
        """It is in force here, even if another leaves it nothing to do."""
        return self.reason not in ("condition", "off")


class Reads(Protocol):
    bits: int


class Context(Protocol):
    """What working out a modifier needs of an evaluation."""

    checked: CheckedCharacter
    left_out: frozenset[str]

    @property
    def run(self) -> Reads: ...
    def each(self, each: Each | None, local: Locals) -> Iterator[Locals]: ...
    def holds(self, condition: Formula | None, local: Locals) -> bool: ...
    def evaluate(self, formula: Formula, local: Locals) -> Any: ...
    def spend(self, steps: int) -> None: ...


def aimed_effects(evaluation: Context, cell: Cell, path: str, local: Locals) -> list[Effect]:
    """The game's and the player's, before they are weighed against each other."""
    effects: list[Effect] = []
    if EVERY_MODIFIER in evaluation.left_out:
        return effects
    for modifier in cell.modifiers:
        if modifier.granted_when and not evaluation.holds(modifier.granted_when, local):
            continue
        if evaluation.left_out.isdisjoint((modifier.id, _entry_of(modifier))) and (
            not modifier.rows or local["row"] in modifier.rows
        ):
            for names in evaluation.each(modifier.each, local):
                effects.append(_effect(evaluation, modifier, names))
    if evaluation.checked.modifiers:
        effects += _own_effects(evaluation, cell, path)
    return effects


def one_roll_effects(evaluation: Context, cell: Cell, path: str) -> list[Effect]:
    """Those of the player's modifiers on a value that last for one roll."""
    modifiers = evaluation.checked.character.get("modifiers", {})
    found = _own_effects(evaluation, cell, path)
    return [effect for effect in found if modifiers[effect.own_id].get("until") == "roll"]


def effects_on(
    evaluation: Context, cell: Cell, path: str, local: Locals, base: object, more: Sequence[Effect]
) -> list[Effect]:
    """In the order in which they act. One of `more` that is there already counts once."""
    effects = aimed_effects(evaluation, cell, path, local)
    if more:
        effects = list({effect.id: effect for effect in (*effects, *more)}.values())
    if len(effects) > 1:
        effects = _best_of_each_kind(effects)
    if any(effect.operation != "add" for effect in effects):
        effects = _resolve_conflicts(sorted(effects, key=lambda effect: _ORDER[effect.operation]))
        if evaluation.checked.game.reading(cell.key).lower_is_better:
            effects = [e._replace(amount=-1) if e.operation in _EDGES else e for e in effects]
        if not isinstance(base, Dice):
            effects = _with_idle_bounds_marked(base, effects)
    # A value that is set keeps nothing of its formula, and so none of the modifiers in that.
    if isinstance(base, Dice) and base.all_bonuses and not any(map(_sets, effects)):
        effects = [e._replace(reason="carried") if base.carries(e.id) else e for e in effects]
    return effects


def apply_effects(value: Any, effects: Sequence[Effect]) -> Any:
    """The value under all of its modifiers. Those that multiply do so together, to round once."""
    acting = [effect for effect in effects if not effect.reason]
    factors = [effect for effect in acting if effect.operation == "times"]
    for effect in acting:
        if factors and effect is factors[0]:
            value = _multiply(value, exact(prod(factor.amount for factor in factors)))
        value = _apply_effect(value, effect)
    return value


def _multiply(value: Any, factor: Number) -> Any:
    if not isinstance(value, Dice):
        return exact(floor(value * factor) if value.denominator == 1 else value * factor)
    try:
        value = value * factor.numerator if factor.numerator != 1 else value
        return (
            value if factor.denominator == 1 else dice.divided(value, factor.denominator, "floor")
        )
    except PyrulesError as error:
        raise OutOfRange(str(error)) from None


def _apply_effect(value: Any, effect: Effect) -> Any:
    """The value once a modifier has acted on it. Multiplying is left to `apply_effects`."""
    if isinstance(value, Dice):
        try:
            return _apply_to_dice(value, effect)
        except PyrulesError as error:
            raise OutOfRange(str(error)) from None
    match effect.operation:
        case "add":
            return exact(value + effect.amount)
        case "times":
            return value
        case "min" | "max":
            return apply_bound(value, effect.operation, effect.amount)
    return effect.amount


def apply_bound(value: Any, operation: Literal["min", "max"], bound: Number) -> Any:
    """The value, at least or at most `bound`. Dice that can't pass it stay as they are."""
    if not isinstance(value, Dice):
        return max(value, bound) if operation == "min" else min(value, bound)
    least, most = value.bounds
    try:
        if operation == "min":
            return value if least >= bound else dice.maximum(whole(bound), value)
        return value if most <= bound else dice.minimum(whole(bound), value)
    except PyrulesError as error:
        raise OutOfRange(str(error)) from None


def _apply_to_dice(value: Dice, effect: Effect) -> Dice:
    id, label, amount = effect[:3]
    match effect.operation:
        case "add":
            return value.with_bonus(
                Bonus(id, label, amount if isinstance(amount, Dice) else whole(amount))
            )
        case "set" | "replace":
            value = amount if isinstance(amount, Dice) else Dice(constant=whole(amount))
        case "advantage" | "disadvantage":
            keeps_higher = (effect.operation == "advantage") == (amount > 0)
            value = dice.advantage(value) if keeps_higher else dice.disadvantage(value)
        case "min" | "max":
            value = apply_bound(value, effect.operation, amount)
    # By this mark, a roll that is built from this one knows not to take the modifier again.
    return value.with_bonus(Bonus(id, label, 0, operation_text(effect.operation, amount)))


def _effect(evaluation: Context, modifier: Modifier, local: Locals) -> Effect:
    evaluation.spend(_COST)
    id, label, operation = modifier.id, modifier.about.label, modifier.operation
    if modifier.each and not modifier.each.only:
        row = local[modifier.each.name]
        id, label = f"{id}:{row}", evaluation.checked.name_of(row)
    bits = evaluation.run.bits
    if not evaluation.holds(modifier.when, local):
        # A modifier that doesn't apply marks the value only with the rulings that disable it.
        evaluation.run.bits = bits | (evaluation.run.bits & (modifier.ruling_bits | ~MARKS))
        return Effect(id, label, 0, "condition", modifier, local, "", operation)
    amount = evaluation.evaluate(modifier.amount, local)
    kind = fold_name(evaluation.evaluate(modifier.kind, local)) if modifier.kind else ""
    if modifier.about.house_rule:
        evaluation.run.bits |= HOUSE_RULED
    reason: Reason = "zero" if operation == "add" and amount == 0 else ""
    return Effect(id, label, amount, reason, modifier, local, kind, operation)


def _own_effects(evaluation: Context, cell: Cell, path: str) -> Iterator[Effect]:
    for target in dict.fromkeys((path, *cell.tags)):
        for own in evaluation.checked.modifiers.get(target, ()):
            if own.operation in _EDGES and cell.type.kind != "dice":
                continue  # A tag may hold numbers as well as rolls.
            evaluation.spend(_COST)
            reason: Reason = "" if own.on else "off"
            yield Effect(f"own:{own.id}", own.label, own.amount, reason, operation=own.operation)


def _entry_of(modifier: Modifier) -> str:
    return modifier.each.entry if modifier.each else ""


def _sets(effect: Effect) -> bool:
    return effect.operation in ("set", "replace") and not effect.reason


def _resolve_conflicts(effects: list[Effect]) -> list[Effect]:
    """The last `replace` counts alone. Otherwise the last `set` counts.

    Advantage counts once, and not at all beside disadvantage.
    """
    acting = [effect for effect in effects if not effect.reason]
    if acting and acting[-1].operation == "replace":
        return [
            effect if effect.reason or effect is acting[-1] else effect._replace(reason="overruled")
            for effect in effects
        ]
    edges = [effect for effect in acting if effect.operation in _EDGES]
    reasons: dict[str, Reason] = {e.id: "replaced" for e in list(filter(_sets, acting))[:-1]}
    if len({edge.operation for edge in edges}) > 1:
        reasons |= {edge.id: "cancelled" for edge in edges}
    else:
        reasons |= {edge.id: "replaced" for edge in edges[:-1]}
    return [effect._replace(reason=reasons.get(effect.id, effect.reason)) for effect in effects]


def _with_idle_bounds_marked(base: object, effects: list[Effect]) -> list[Effect]:
    """A bound that the number is within plays no part, so its tile is not shown as modified."""
    value = apply_effects(base, [effect for effect in effects if effect.operation not in _BOUNDS])
    marked = []
    for effect in effects:
        is_idle = False
        if effect.operation in _BOUNDS and not effect.reason:
            earlier, value = value, _apply_effect(value, effect)
            is_idle = value == earlier
        marked.append(effect._replace(reason="within") if is_idle else effect)
    return marked


def _best_of_each_kind(effects: list[Effect]) -> list[Effect]:
    """Of each kind, the largest bonus and the largest penalty stand; the first, among equals."""
    best: dict[tuple[str, bool], tuple[Number, int]] = {}
    for index, effect in enumerate(effects):
        if effect.kind and not effect.reason and not isinstance(effect.amount, Dice):
            group = effect.kind, effect.amount > 0
            size = max(effect.amount, -effect.amount)
            if group not in best or size > best[group][0]:
                best[group] = size, index
    standing = {index for _, index in best.values()}
    return [
        effect._replace(reason="outdone")
        if effect.kind and not effect.reason and index not in standing
        else effect
        for index, effect in enumerate(effects)
    ]
