"""The view of dice that have fallen."""

from pyrules.dice import Bonus, Dice, Face, Pool, Rolled, RolledPool, dice_words, is_plain
from pyrules.dice.expression import Term
from pyrules.dice.mechanisms.group import Group
from pyrules.formula.values import number_text, signed_text
from pyrules.sheet.values.wording import says
from pyrules.view.models.rolls import FaceView, PoolView, RollView, TermView


def roll_view(rolled: Rolled, *, entered: bool) -> RollView:
    dice = rolled.dice
    terms = [TermView(label="", amount=signed_text(dice.constant))] if dice.constant else []
    terms += map(_term, dice.all_bonuses)
    pools = [
        PoolView(
            dice=f"{'−' if sign < 0 else ''}{pool}",
            sides=0 if pool.fate else pool.sides,
            faces=[_face(part, face) for face in part.faces],
        )
        for (pool, _, sign), part in zip(dice.placed(), rolled.pools, strict=True)
    ]
    view = RollView(
        dice=dice_words(dice),
        pools=pools,
        terms=terms,
        total=rolled.total if dice.verdict else None,
        text=_text(rolled),
        entered=entered,
    )
    if not all(map(_shows_in_faces, dice.all_terms)):
        view["nested"] = True
    return view


def _shows_in_faces(term: Term) -> bool:
    """Whether it comes to just the faces that were kept."""
    if isinstance(term, Group):
        is_sum = not (term.successes or any(part.modifier for part in term.parts))
        return is_sum and all(_shows_in_faces(each) for p in term.parts for each in p.all_terms)
    return isinstance(term, Pool)


def _text(rolled: Rolled) -> str:
    if is_plain(rolled.dice) or rolled.typed_sum is None:
        return str(rolled).replace("-", "−")
    return f"{dice_words(rolled.dice)} (you rolled {number_text(rolled.typed_sum)})"


def _term(bonus: Bonus) -> TermView:
    if bonus.words:
        amount = "" if says(bonus.label, bonus.words) else bonus.words
        return TermView(label=bonus.label, amount=amount, changes_dice=True)
    term = TermView(label=bonus.label, amount=signed_text(bonus.amount))
    if isinstance(bonus.amount, Dice) and bonus.amount.all_pools:
        term["changes_dice"] = True
    return term


def _face(part: RolledPool, face: Face) -> FaceView:
    view = FaceView(
        text=part.face_text(face).replace("-", "−"),
        kept=face.kept,
        success=face.success,
        exploded=face.exploded,
        rerolled=face.rerolled,
    )
    if face.failure:
        view["failure"] = True
    return view
