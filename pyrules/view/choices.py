"""The view of one choice while it is being answered: its options, and what they would change."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice

from typing_extensions import TypedDict

from pyrules.errors import PyrulesError
from pyrules.formula.values import MissingSheet, number_text
from pyrules.game.typed import fold_name
from pyrules.sheet.choices.answers import Answer, empty_answer, instruction, settle, with_options
from pyrules.sheet.choices.asked import answer_to, find_choice, waiting_choices
from pyrules.sheet.choices.options import Option
from pyrules.sheet.sheet import Sheet
from pyrules.sheet.side_effects import changed_values
from pyrules.sheet.values.evaluation import Evaluation
from pyrules.view.models.picker import OptionView, PickerChange
from pyrules.view.picker import picker_item, value_changes

# A longer list is cut off here, and gets a search box.
MAX_OPTIONS = 60
_MOST_CHANGES = 30


class ChoiceOption(OptionView):
    then: list[str]
    """The options that are taken once it has been tapped."""


class ChoiceView(TypedDict):
    id: str
    label: str
    note: str
    instruction: str
    options: list[ChoiceOption]
    searchable: bool
    taken: list[str]
    ready: bool
    """What is taken is enough to settle it."""
    dismissible: bool
    changes: list[PickerChange]
    remarks: list[str]
    """What would be gained, what would change on another sheet, and what would be asked next."""


def choice_view(sheet: Sheet, id: str, taken: Sequence[str] | None, query: str = "") -> ChoiceView:
    """With nothing `taken` yet, it starts from the answer that was given before, if any."""
    before = sheet.evaluation
    asked = find_choice(before, id)
    answer = start = empty_answer(before, asked)
    for option in answer_to(before, asked) if taken is None else taken:
        with suppress(PyrulesError):  # It went off the list when the sheet changed.
            answer = with_options(answer, [option])
    ready = answer.is_enough()
    after, remarks = _outcome(before, answer, ready=ready)
    next_steps = {option.id: option for option in answer.available_options()}
    first_steps = {o.id: o for o in start.available_options()} if answer.taken else next_steps
    options = first_steps | {option.id: option for option in answer.taken} | next_steps
    counts = Counter(option.id for option in answer.taken)
    query = fold_name(query)
    wanted = (o for o in options.values() if o.id not in counts and query in fold_name(o.label))
    listed = {*counts, *(option.id for option in islice(wanted, MAX_OPTIONS))}
    return ChoiceView(
        id=id,
        label=asked.label,
        note=asked.choice.about.note,
        instruction=_instruction(answer),
        options=[
            _option(start, answer, first_steps.get(key, option), next_steps.get(key))
            for key, option in options.items()
            if key in listed
        ],
        searchable=len(options) > MAX_OPTIONS,
        taken=[option.id for option in answer.taken],
        ready=ready,
        dismissible=asked.grantor is None,
        changes=list(islice(value_changes(before, after), _MOST_CHANGES)),
        remarks=remarks,
    )


def _outcome(before: Evaluation, answer: Answer, *, ready: bool) -> tuple[Evaluation, list[str]]:
    """Previews what the choice would do, except for anything that dice would decide."""
    if not answer.taken:
        return before, []
    after = answer.evaluation
    if ready and not (settled := settle(answer, "preview")).has_rolled:
        after = settled.evaluation
    granted = (row for row in after.checked.grantors if after.has(row) and not before.has(row))
    chosen = {option.entry.key for option in answer.taken if option.entry}
    gains = [
        after.checked.name_of(row) for row in granted if after.checked.picks[row].key not in chosen
    ]
    remarks = [f"You gain {', '.join(gains)}."] if gains else []
    remarks += _changes_elsewhere(before, after)
    known = {asked.id for asked in waiting_choices(before)}
    if new := [
        asked.choice.about.label for asked in waiting_choices(after) if asked.id not in known
    ]:
        remarks.append(f"Next you choose: {', '.join(new)}.")
    return after, remarks


def _changes_elsewhere(before: Evaluation, after: Evaluation) -> Iterator[str]:
    """A line for each sheet, such as the crew, that the answer would change."""
    for kind in before.game.refers_to:
        with suppress(MissingSheet):
            if words := changed_values(before.held(kind), other := after.held(kind)):
                yield f"{other.name}: {words}."


def _instruction(answer: Answer) -> str:
    left = answer.most - answer.spent
    return instruction(answer) + (f": {number_text(left)} left" if answer.taken and left else "")


def _option(start: Answer, answer: Answer, option: Option, again: Option | None) -> ChoiceOption:
    """A tap takes the option, or gives it back if it can't be taken again. No tap overspends."""
    ids = [each.id for each in answer.taken]
    times = ids.count(option.id)
    if again and answer.affords(again):
        then = [*ids, option.id]
    elif times:
        then = [id for id in ids if id != option.id]
    else:
        then = (
            [*ids[:-1], option.id]
            if start.affords(option) and not answer.asked.choice.cost
            else ids
        )
    words = [
        picker_item(start.evaluation, option.entry)["summary"] if option.entry else option.note
    ]
    if times and answer.asked.choice.kind == "spend" and not option.entry:
        words = [f"+{times}"]
    if answer.asked.choice.cost and (again or not times):
        words.append(f"Costs {number_text((again or option).cost)}")
    summary = " · ".join(filter(None, words))
    return ChoiceOption(
        id=option.id, name=option.label, summary=summary, taken=times > 0, then=then
    )
