"""What a task needs of a sheet. `Sheet` offers tasks as choices, so they can't import it."""

from collections.abc import Collection
from typing import Protocol, Self, TypeVar

from pyrules.sheet.actions import Action
from pyrules.sheet.character import Character
from pyrules.sheet.values.evaluation import Evaluation


class Editable(Protocol):
    @property
    def character(self) -> Character: ...

    @property
    def evaluation(self) -> Evaluation: ...

    def edited(self, character: Character, written: Collection[str] = ()) -> Self: ...

    def after(self, action: Action) -> Self: ...


AnySheet = TypeVar("AnySheet", bound=Editable)
