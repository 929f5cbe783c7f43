"""The choices that a character has been asked, by moves and by grants."""

from collections.abc import Iterator
from typing import NamedTuple

from pyrules.errors import PyrulesError, did_you_mean, quoted
from pyrules.formula.nodes import Locals
from pyrules.formula.values import Fault, Unresolved, whole
from pyrules.game.choices import Choice
from pyrules.game.definitions import Ask, ChoiceGrant
from pyrules.letters import free_id
from pyrules.limits import MAX_ENTRIES, MAX_LABEL
from pyrules.paths import Row, parse_path
from pyrules.sheet.changes import put
from pyrules.sheet.character import Character, WaitingChoice
from pyrules.sheet.values.chosen import choice_id, origin_label
from pyrules.sheet.values.evaluation import Evaluation


class AskedChoice(NamedTuple):
    id: str
    choice: Choice
    origin: str
    """What asked for it, in words."""
    grantor: Row | None = None
    level: int = 0
    allowed: int | None = None
    """How many to choose, where the step that asked has said so."""

    @property
    def label(self) -> str:
        own = self.choice.about.label
        return own if self.origin in ("", own) else f"{self.origin}: {own}"

    @property
    def input(self) -> str:
        """The path that an `ask` fills in."""
        paths, _, column, _ = self.choice.targets
        return f"{self.grantor}.{column}" if column else paths[0]


def with_waiting_choice(evaluation: Evaluation, step: Ask, local: Locals, origin: str) -> Character:
    """A step that asks for a choice of none asks nothing."""
    character = evaluation.checked.character
    waiting = character.get("choices", {})
    stored = WaitingChoice(choice=step.choice, origin=origin[:MAX_LABEL])
    if step.how_many:
        stored["count"] = min(whole(evaluation.evaluate(step.how_many, local)), MAX_ENTRIES)
        if stored["count"] <= 0:
            return character
    if len(waiting) >= MAX_ENTRIES:
        raise Fault(f"{MAX_ENTRIES} choices are waiting already.")
    return put(character, ["choices", free_id(step.choice, waiting)], stored)


def waiting_choices(evaluation: Evaluation) -> list[AskedChoice]:
    """The unanswered choices: those of moves, oldest first, and then those of grants."""
    unanswered = (asked for asked in granted_choices(evaluation) if is_open(evaluation, asked))
    return [*_choices_of_moves(evaluation), *unanswered]


def granted_choices(evaluation: Evaluation) -> Iterator[AskedChoice]:
    """The choices of all the grants that hold, whether or not they are answered."""
    for row, entry in evaluation.checked.picks.items() if evaluation.game.choices else ():
        if entry.choices and evaluation.has(row):
            yield from choices_of(evaluation, row)


def choices_of(evaluation: Evaluation, row: Row) -> Iterator[AskedChoice]:
    entry = evaluation.checked.entry_of(row)
    for grant in entry.choices if entry else ():
        if grant.when is None or evaluation.attempt(grant.when, {"row": row}):
            yield _choices_of_grant(evaluation, row, grant)


def find_choice(evaluation: Evaluation, id: str) -> AskedChoice:
    """Finds a waiting choice, or an answered one of a grant, since that can be changed."""
    known = {
        each.id: each for each in (*_choices_of_moves(evaluation), *granted_choices(evaluation))
    }
    if id not in known:
        message = f"No choice called {quoted(id)} is waiting.{did_you_mean(id, known)}"
        raise PyrulesError(message, code="unknown_name", subject=id)
    return known[id]


def answer_to(evaluation: Evaluation, asked: AskedChoice) -> list[str]:
    """The options that were taken for a grant's choice, as far as they are still there."""
    if asked.grantor is None:
        return []
    if asked.choice.kind == "ask":
        value = evaluation.result(asked.input)[0]
        if asked.input not in evaluation.checked.typed or isinstance(value, Unresolved | None):
            return []
        return [value.id if isinstance(value, Row) else value]
    stored = evaluation.checked.chosen.get(asked.id, ())
    return [option for option in stored if _exists(evaluation, asked.choice, option)]


def is_open(evaluation: Evaluation, asked: AskedChoice) -> bool:
    """Whether it has no answer, or one that names something which is gone."""
    answer = answer_to(evaluation, asked)
    if asked.choice.kind == "ask":
        return not answer and asked.id not in evaluation.checked.chosen
    return evaluation.checked.chosen.get(asked.id) != answer


def _exists(evaluation: Evaluation, choice: Choice, option: str) -> bool:
    if choice.kind == "options":
        return option in choice.options
    if choice.kind == "pick":
        return option in evaluation.game.tables[choice.targets.table].catalog
    if not choice.can_name(option):
        return False
    row = parse_path(choice.path_of(option)).row
    return not row or evaluation.has(row)


def _choices_of_grant(evaluation: Evaluation, row: Row, grant: ChoiceGrant) -> AskedChoice:
    origin = origin_label(evaluation.checked.name_of(row), grant)
    choice = evaluation.game.choices[grant.choice]
    return AskedChoice(choice_id(row, grant), choice, origin, row, grant.level)


def _choices_of_moves(evaluation: Evaluation) -> Iterator[AskedChoice]:
    """Skips any choice that the game no longer has. A house rule may bring it back."""
    for id, stored in evaluation.checked.character.get("choices", {}).items():
        choice = evaluation.game.choices.get(stored["choice"])
        if choice and not choice.needs_grantor:
            yield AskedChoice(id, choice, stored.get("origin", ""), allowed=stored.get("count"))
