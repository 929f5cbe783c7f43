"""A waiting choice as the Python API gives it."""

from collections.abc import Mapping
from typing import NamedTuple

from pyrules.sheet.choices.answers import empty_answer, instruction
from pyrules.sheet.choices.asked import AskedChoice
from pyrules.sheet.values.evaluation import Evaluation


class OpenChoice(NamedTuple):
    id: str
    label: str
    instruction: str
    """As in "Choose 2"."""
    options: Mapping[str, str]
    """Id → label."""


def open_choice(evaluation: Evaluation, asked: AskedChoice) -> OpenChoice:
    answer = empty_answer(evaluation, asked)
    options = {
        option.id: option.label for option in answer.available_options() if answer.affords(option)
    }
    return OpenChoice(asked.id, asked.label, instruction(answer), options)
