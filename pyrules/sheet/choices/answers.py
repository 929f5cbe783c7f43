"""Answering a choice, one option after another, by hand or by chance."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from pyrules.dice.rolling import new_seed, random_source
from pyrules.errors import PyrulesError, quoted, unknown
from pyrules.formula.values import Number, number_text
from pyrules.game.choices import SPENT
from pyrules.game.typed import fold_name
from pyrules.limits import MAX_ENTRIES
from pyrules.sheet.actions import Choose
from pyrules.sheet.changes import ABSENT, put, without_last_roll
from pyrules.sheet.character import Character
from pyrules.sheet.choices.asked import AskedChoice, find_choice
from pyrules.sheet.choices.options import Option, options_of, with_option
from pyrules.sheet.edits import Edit
from pyrules.sheet.rolls.dice_source import Thrower
from pyrules.sheet.values.evaluation import Evaluation
from pyrules.sheet.values.states import State


class Answer(NamedTuple):
    """The options that are taken so far. `evaluation` is the sheet with those."""

    asked: AskedChoice
    evaluation: Evaluation
    least: Number
    most: Number
    taken: tuple[Option, ...] = ()

    @property
    def spent(self) -> Number:
        return sum(option.cost for option in self.taken)

    def available_options(self) -> Iterator[Option]:
        """The options that could be taken next, ignoring cost. Only a raise can be taken twice."""
        options = options_of(self.evaluation, self.asked)
        taken = () if self.asked.choice.kind == "spend" else {option.id for option in self.taken}
        return (option for option in options if option.id not in taken)

    def affords(self, option: Option) -> bool:
        return self.spent + option.cost <= self.most and len(self.taken) < MAX_ENTRIES

    def is_enough(self) -> bool:
        """Whether enough is taken to settle the choice, or nothing more can be taken."""
        return self.spent >= self.least or not any(map(self.affords, self.available_options()))

    def with_option(self, option: Option) -> "Answer":
        evaluation = self.evaluation.of(with_option(self.evaluation, self.asked, option))
        return self._replace(evaluation=evaluation, taken=(*self.taken, option))


class Settled(NamedTuple):
    evaluation: Evaluation
    label: str
    notes: list[State]
    has_rolled: bool


def choose(evaluation: Evaluation, action: Choose) -> Settled:
    answer = empty_answer(evaluation, find_choice(evaluation, action["id"]))
    seed = action.get("seed", new_seed())
    if "options" in action:
        return settle(with_options(answer, action["options"]), seed)
    return settle(by_chance(answer, seed), seed)


def dismiss(evaluation: Evaluation, id: str) -> Edit:
    asked = find_choice(evaluation, id)
    if asked.grantor:
        raise PyrulesError(f"This waits for as long as you have {asked.origin}.")
    character = without_choice(without_last_roll(evaluation.checked.character), id)
    return character, f"{asked.label}: skipped"


def empty_answer(evaluation: Evaluation, asked: AskedChoice) -> Answer:
    """An answer with nothing taken. Any earlier answer to a grant's choice is taken back."""
    character, choice = without_last_roll(evaluation.checked.character), asked.choice
    if asked.grantor is None:
        character = without_choice(character, asked.id)
    else:
        character = put(character, ["chosen", asked.id], [])
    evaluation = evaluation.of(character)
    most = asked.allowed
    if most is None:
        most = (evaluation.attempt(choice.budget) or 0) if choice.budget else 1
    least = evaluation.attempt(choice.least)
    return Answer(asked, evaluation, most if least is None else min(least, most), most)


def without_choice(character: Character, id: str) -> Character:
    rest = {key: each for key, each in character.get("choices", {}).items() if key != id}
    return put(character, ["choices"], rest or ABSENT)


def with_options(answer: Answer, names: Iterable[str]) -> Answer:
    """Takes these options, each of which is named by its id or its label."""
    for name in names:
        offered = list(answer.available_options())
        known = {fold_name(option.label): option for option in offered}
        option = {option.id: option for option in offered}.get(name) or known.get(fold_name(name))
        if option is None:
            raise unknown(name, [option.id for option in offered], "option on offer called")
        if not answer.affords(option):
            raise PyrulesError(f"{quoted(option.label)} is too much. {instruction(answer)}.")
        answer = answer.with_option(option)
    return answer


def by_chance(answer: Answer, seed: int | str | None) -> Answer:
    draw = random_source(seed)
    while answer.spent < answer.most and (
        open := list(filter(answer.affords, answer.available_options()))
    ):
        answer = answer.with_option(min(open, key=lambda _: draw()))
    return answer


def settle(answer: Answer, seed: str) -> Settled:
    """Takes the steps of the options, and then the choice's own."""
    from pyrules.sheet.rolls.action_run import ActionRun
    from pyrules.sheet.rolls.steps import StepRunner

    if not answer.is_enough():
        raise PyrulesError(f"That is not enough. {instruction(answer)}.")
    asked, thrower = answer.asked, Thrower(seed, {})
    runner = StepRunner(answer.evaluation, ActionRun(thrower))
    runner.origin = asked.choice.about.label
    for option in answer.taken if asked.choice.kind == "options" else ():
        runner.take(asked.choice.options[option.id].steps)
    runner.take(asked.choice.steps, [{SPENT: answer.spent}])
    topic = asked.origin if asked.grantor else asked.choice.about.label
    words = answer_text(asked, [option.label for option in answer.taken])
    return Settled(runner.evaluation, f"{topic}: {words}", runner.notes, bool(thrower.throws))


def answer_text(asked: AskedChoice, labels: Iterable[str]) -> str:
    is_raise = asked.choice.kind == "spend"
    words = (f"{label} +{n}" if is_raise else label for label, n in Counter(labels).items())
    return ", ".join(words) or "nothing"


def instruction(answer: Answer) -> str:
    """As in "Choose 2" and "Spend up to 5 points"."""
    amount = number_text(answer.most)
    if answer.least < answer.most:
        amount = f"{number_text(answer.least)} to {amount}" if answer.least else f"up to {amount}"
    if answer.asked.choice.in_points:
        return f"Spend {amount} point{'' if answer.most == 1 else 's'}"
    return f"Choose {'one' if amount == '1' else amount}"
