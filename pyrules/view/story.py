"""What came of a move at a target, in a sentence or three whose numbers explain themselves."""

from collections.abc import Iterable, Iterator

from pyrules.dice import Rolled
from pyrules.formula.printing import as_text
from pyrules.formula.values import Unresolved, number_text
from pyrules.game.definitions import AGAINST, OWN, Input
from pyrules.paths import parse_path
from pyrules.sheet.rolls.follow_ups import FallenRoll
from pyrules.sheet.rolls.play import OtherPart, Played
from pyrules.sheet.rolls.telling import Origin, Words
from pyrules.sheet.values.evaluation import Evaluation
from pyrules.sheet.values.explanation import explain
from pyrules.sheet.values.states import State
from pyrules.sheet.values.wording import label_of, result_text
from pyrules.view.game import non_empty
from pyrules.view.models.targets import StoryPiece

Sentence = list[StoryPiece]


def story_of(played: Played, part: OtherPart, notes: Iterable[State]) -> list[StoryPiece]:
    """As in: Sword 14 against Defense 11: hit. 7 damage, less 3 reduction. Wolf 5/9"""
    meters = list(_changed_meters(part.before, part.evaluation))
    # The target is named once: with its meters, or else with its roll, or else at the start.
    name, is_opposed = part.evaluation.name, part.roll and part.roll.opponent
    sentences = [] if meters or is_opposed else [[StoryPiece(text=f"At {name}")]]
    if part.roll:
        sentences.append(_contest(played, part.roll, "" if meters else f"{name}’s "))
    for note in notes:
        for words in _sentences(part.wording.get(note, [Words(note.text)])):
            paths = [each.origin.path for each in words if each.origin]
            if len(paths) != 1 or paths[0] not in meters:  # The last sentence gives the meters.
                sentences.append([_piece(*each) for each in words])
    sentences += [_meters_sentence(part, meters)] if meters else []
    return [piece for each in sentences for piece in (StoryPiece(text=". "), *each)][1:]


def story_text(story: Iterable[StoryPiece]) -> str:
    return "".join(piece["text"] for piece in story)


def meter_text(evaluation: Evaluation, path: str) -> str:
    """As in 5/9."""
    now = result_text(path, evaluation.result(path)[0], evaluation.checked)
    most = evaluation.attempt(evaluation.checked.cell(path).of, parse_path(path).local)
    return now if most is None else f"{now}/{number_text(most)}"


def _contest(played: Played, roll: FallenRoll, whose: str) -> Sentence:
    plan, opponent, row = roll.plan, roll.opponent, parse_path(played.attempt.path).row
    name = played.before.checked.name_of(row) if row else played.attempt.label
    own = Origin(plan.evaluation, plan.path) if plan.path else None
    sentence = [StoryPiece(text=f"{name} "), _total(roll.fallen[OWN], own, name)]
    if opponent:
        label, theirs = opponent.plan.label, Origin(opponent.plan.evaluation, opponent.plan.path)
        sentence += [
            StoryPiece(text=f" against {whose}{label} "),
            _total(opponent.fallen[OWN], theirs, label),
        ]
        if opponent.outcome and opponent.outcome.stops:
            sentence.append(StoryPiece(text=f" ({opponent.outcome.label})"))
    elif AGAINST in roll.fallen:
        sentence += [StoryPiece(text=" against "), _total(roll.fallen[AGAINST], None, "Against")]
    if roll.outcome and not plan.reading.is_table:
        sentence.append(StoryPiece(text=f": {roll.outcome.label}"))
    return sentence


def _total(rolled: Rolled, origin: Origin | None, label: str) -> StoryPiece:
    heading, *lines = _why(origin) if origin else [label]
    thrown = [f"Rolled {rolled}".replace("-", "−")] if rolled.dice.all_pools else []
    return StoryPiece(text=number_text(rolled.total), why=[heading, *lines, *thrown])


def _piece(text: str, origin: Origin | None) -> StoryPiece:
    piece = StoryPiece(text=text)
    piece.update(non_empty(why=origin and _why(origin)))
    return piece


def _why(origin: Origin) -> list[str]:
    why = explain(*origin)
    lines = [f"Because: {case.label}" for case in why.cases if case.chosen and case.label]
    working = as_text(why.formula)
    lines.append(f"{working} = {why.base_text}" if working else f"Entered as {why.base_text}")
    lines += [f"{term.text} {term.label}" for term in why.applied]
    lines += filter(None, [why.clamp, "It is overridden." if why.overridden else ""])
    return [f"{origin.evaluation.name}: {why.label} {why.text}", *lines]


def _sentences(words: Iterable[Words]) -> Iterator[list[Words]]:
    """Each without its full stop."""
    sentence: list[Words] = []
    for text, origin in words:
        *ended, rest = text.split(". ")
        for end in ended:
            yield [*sentence, Words(end)]
            sentence = []
        sentence += [Words(rest, origin)] if rest else []
    if sentence:
        yield [*sentence[:-1], sentence[-1]._replace(text=sentence[-1].text.removesuffix("."))]


def _changed_meters(before: Evaluation, after: Evaluation) -> Iterator[str]:
    for path in sorted(
        {path for path, _ in before.checked.typed.items() ^ after.checked.typed.items()}
    ):
        old, new = before.result(path)[0], after.result(path)[0]
        is_known = not isinstance(old, Unresolved) and not isinstance(new, Unresolved)
        if is_known and old != new and after.checked.cell(path).of:
            yield path


def _meters_sentence(part: OtherPart, meters: list[str]) -> Sentence:
    before, after = part.before, part.evaluation
    sentence = [StoryPiece(text=after.name)]
    for path in meters:
        label, now = label_of(path, after.checked), meter_text(after, path)
        lead = " " if meters == [first_meter(after)] else f", {label} "
        why = [f"{after.name}: {label} {now}", f"It was {meter_text(before, path)}."]
        sentence += [StoryPiece(text=lead), StoryPiece(text=now, why=why)]
    return sentence


def first_meter(evaluation: Evaluation) -> str:
    """The path of the first meter on a member's card, which is how they stand in a fight."""
    cells, sections = evaluation.game.cells, evaluation.game.layouts["party"]
    paths = (item for section in sections for item in section.items if isinstance(item, str))
    return next(
        (
            path
            for path in paths
            if path in cells and cells[path].of and isinstance(cells[path].origin, Input)
        ),
        "",
    )
