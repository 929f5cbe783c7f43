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
from pyrules.view.models.targets import StoryPiece

Sentence = list[StoryPiece]


def story_of(played: Played, part: OtherPart, notes: Iterable[State]) -> list[StoryPiece]:
    """As in: Sword 14 against Defense 11: hit. 7 damage, less 3 reduction. Wolf 5/9"""
    changed = list(_changed_inputs(part.before, part.evaluation))
    meters = [path for path in changed if part.evaluation.checked.cell(path).of]
    said = [
        words
        for note in notes
        for words in _sentences(part.wording.get(note, [Words(note.text)]))
        if not any(_only_states(words, path, part.evaluation) for path in meters)
    ]
    # A move that has words of its own is trusted to tell of all but the meters.
    standing = _changes_sentence(part, meters if said else changed, with_rows=not said)
    # Name the target once: with what changed, or else with the roll, or else at the start.
    name = part.evaluation.name
    sentences = [] if standing or part.roll else [[StoryPiece(text=f"At {name}")]]
    if part.roll:
        sentences.append(_contest(played, part.roll, "" if standing else name))
    sentences += [[_piece(played, *each) for each in words] for words in said]
    sentences += [[StoryPiece(text=name), *standing]] if standing else []
    return [piece for each in sentences for piece in (StoryPiece(text=". "), *each)][1:]


def story_text(story: Iterable[StoryPiece]) -> str:
    return "".join(piece["text"] for piece in story)


def meter_text(evaluation: Evaluation, path: str) -> str:
    """As in 5/9; or just the value, if it has no maximum."""
    now = result_text(path, evaluation.result(path)[0], evaluation.checked)
    most = evaluation.attempt(evaluation.checked.cell(path).of, parse_path(path).local)
    return now if most is None else f"{now}/{number_text(most)}"


def _contest(played: Played, roll: FallenRoll, target: str) -> Sentence:
    """`target` is the name to give it, if any."""
    plan, opponent, row = roll.plan, roll.opponent, parse_path(played.attempt.path).row
    name = played.before.checked.name_of(row) if row else played.attempt.label
    own = Origin(plan.evaluation, plan.path) if plan.path else None
    sentence = [StoryPiece(text=name)]
    if not plan.reading.ignores_total:
        sentence += [StoryPiece(text=" "), _total(roll.fallen[OWN], own, name)]
    if target and not opponent:
        sentence.append(StoryPiece(text=f" at {target}"))
    if opponent:
        whose = target and f"{target}’s "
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


def _piece(played: Played, text: str, origin: Origin | None) -> StoryPiece:
    if not origin:
        return StoryPiece(text=text)
    dice = origin.thrown or origin.evaluation.result(origin.path)[0]
    for throw in played.thrower.throws.values():
        if not throw.part and (throw.rolled.dice, number_text(throw.rolled.total)) == (dice, text):
            return _total(throw.rolled, origin, "")
    return StoryPiece(text=text, why=_why(origin))


def _why(origin: Origin) -> list[str]:
    why = explain(origin.evaluation, origin.path)
    lines = [f"Because: {case.label}" for case in why.cases if case.chosen and case.label]
    working = as_text(why.formula)
    lines.append(f"{working} = {why.base_text}" if working else f"Entered as {why.base_text}")
    lines += [f"{term.text} {term.label}" for term in why.applied]
    lines += filter(None, [why.clamp, "It is overridden." if why.overridden else ""])
    lines += [f"This move makes it {origin.thrown}".replace("-", "−")] if origin.thrown else []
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


def _only_states(words: Iterable[Words], path: str, evaluation: Evaluation) -> bool:
    """Whether it is a sentence such as "Health 5", which the story's last one would repeat."""
    rest = (each.text for each in words if not (each.origin and each.origin.path == path))
    return "".join(rest).strip(" :").casefold() == label_of(path, evaluation.checked).casefold()


def _changed_inputs(before: Evaluation, after: Evaluation) -> Iterator[str]:
    """Those that the sheet shows, in rows that were there and still are."""
    for path in sorted(
        {path for path, _ in before.checked.typed.items() ^ after.checked.typed.items()}
    ):
        _, row, _, key = parse_path(path)
        if key in after.game.shown and (not row or (before.has(row) and after.has(row))):
            old, new = before.result(path)[0], after.result(path)[0]
            if old != new and not isinstance(new, Unresolved):
                yield path


def _changes_sentence(part: OtherPart, changed: list[str], *, with_rows: bool) -> Sentence:
    """How the target was left, to follow its name."""
    before, after = part.before, part.evaluation
    sentence = []
    for path in changed:
        label, now = label_of(path, after.checked), meter_text(after, path)
        lead = " " if changed == [first_meter(after)] else f", {label} "
        why = [f"{after.name}: {label} {now}", f"It was {meter_text(before, path)}."]
        sentence += [StoryPiece(text=lead), StoryPiece(text=now, why=why)]
    for verb, has, lacks in (("gains", after, before), ("loses", before, after)):
        rows = sorted(has.checked.all_rows - lacks.checked.all_rows) if with_rows else []
        if rows:
            names = ", ".join(map(has.checked.name_of, rows))
            sentence.append(StoryPiece(text=f"{',' if sentence else ''} {verb} {names}"))
    return sentence


def standing_text(evaluation: Evaluation) -> str:
    """As in "Health 5/9"; empty where that is unknown."""
    meter = first_meter(evaluation)
    if not meter or isinstance(evaluation.result(meter)[0], Unresolved):
        return ""
    return f"{label_of(meter, evaluation.checked)} {meter_text(evaluation, meter)}"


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
