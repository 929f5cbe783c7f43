"""The view of an explanation."""

from collections.abc import Iterable

from pyrules.formula import printing
from pyrules.game.definitions import About, Game
from pyrules.paths import parse_path
from pyrules.sheet.sheet import Sheet
from pyrules.sheet.values.explanation import Branch, Term, explain
from pyrules.sheet.values.wording import says
from pyrules.view.chances import effects_on_move
from pyrules.view.game import non_empty
from pyrules.view.models.why import (
    CaseView,
    CauseView,
    Citation,
    ModifierView,
    Piece,
    StageView,
    WhyView,
)


def why_view(sheet: Sheet, path: str, move: str = "") -> WhyView:
    """With `move`, the dice at `path` are as that move rolls them."""
    evaluation = sheet.evaluation
    why = explain(evaluation, path, effects_on_move(evaluation, move) if move else ())
    key = parse_path(path).key
    view = WhyView(
        path=path,
        key=key,
        label=why.label,
        text=why.text,
        note=why.note,
        cases=_cases(why.cases),
        formula=pieces(why.formula),
        base=why.base_text,
        applied=[_modifier(term) for term in why.applied],
        skipped=[_modifier(term) for term in why.skipped],
        computed=why.computed_text,
        overridden=why.overridden,
        stages=[
            StageView(label=s.label, severity=s.severity, threshold=s.threshold, reached=s.reached)
            for s in why.stages
        ],
        thresholds=[pieces(stage.formula) for stage in why.stages],
        rulings=list(why.rulings),
    )
    view.update(
        non_empty(
            source=citation(sheet.game, sheet.game.cells[key].about),
            house_rule=why.house_rule,
            groups=_cases(why.groups),
            outcomes=_cases(why.outcomes),
            clamp=why.clamp,
            override_reason=why.override_reason,
            causes=[CauseView(label=c.label, path=c.path, text=c.text) for c in why.causes],
            needs=why.needs,
            fault="" if why.needs else why.trouble,
        )
    )
    return view


def pieces(printed: Iterable[printing.Piece]) -> list[Piece]:
    return [non_empty(**piece._asdict()) | {"text": piece.text} for piece in printed]


def citation(game: Game, about: About) -> Citation | None:
    return game.spec.get("sources", {}).get(about.source)


def _cases(branches: list[Branch]) -> list[CaseView]:
    return [CaseView(label=b.label, when=pieces(b.when), chosen=b.chosen) for b in branches]


def _modifier(term: Term) -> ModifierView:
    amount = "" if says(term.label, term.text) else term.text
    view = ModifierView(label=term.label, amount=amount, formula=pieces(term.formula))
    view.update(non_empty(reason=term.reason, own=term.own_id, house_rule=term.house_rule))
    return view
