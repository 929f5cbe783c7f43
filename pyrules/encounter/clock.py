"""Counting the rounds of timed modifiers in a fight.

A modifier runs from the turn in which it began, and loses a round each time that turn comes again.
It may have been given on the member's own sheet, which knows of no fight. So its turn is written on
it, as `since`, only when that turn is left.
"""

from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from pyrules.encounter.party import Party, turn_takers
from pyrules.encounter.roster import Roster
from pyrules.sheet.changes import ABSENT, put, without_last_roll
from pyrules.sheet.character import Moment


def now(party: Party) -> Moment:
    return {"round": party["round"], "turn": party["turn"]}


def start_new(roster: Roster, moment: Moment) -> None:
    """Modifiers that are not yet running begin at `moment`."""
    _revise(roster, turn_takers(roster.party), lambda since: since or moment)


def stop(roster: Roster, ids: Iterable[str]) -> None:
    """Stops the clock on these members' modifiers, which keep the rounds that they have left."""
    _revise(roster, ids, lambda _: None)


def pass_to_successors(roster: Roster, leaving: Collection[str]) -> None:
    """Moves modifiers that count from a leaving member's turn to the next member's turn."""
    successors: dict[str, str] = {}
    successor = ""
    for id in reversed(turn_takers(roster.party)):
        if id not in leaving:
            successor = id
        elif successor:
            successors[id] = successor

    def with_successor(since: Moment | None) -> Moment | None:
        if since and since.get("turn") in successors:
            return since | {"turn": successors[since["turn"]]}
        return since

    _revise(roster, turn_takers(roster.party), with_successor)


def count_rounds(roster: Roster) -> None:
    """Takes a round from each modifier whose turn has come again."""
    party = roster.party
    begun = {party["turn"], *party["acted"]}

    def is_due(since: Moment | None) -> bool:
        if not since:
            return False
        # A turn that never came, because its member left, has passed once that round is over.
        has_come = "turn" not in since or since["turn"] in begun
        return party["round"] - since["round"] >= (1 if has_come else 2)

    def round_later(since: Moment | None) -> Moment | None:
        return since | {"round": since["round"] + 1} if since and is_due(since) else since

    for id in turn_takers(party):
        if due := [key for key, since in _timed_modifiers(roster, id).items() if is_due(since)]:
            _revise(roster, [id], round_later)
            roster.perform(id, {"do": "round", "modifiers": due}, routine=True)


@contextmanager
def pause_rounds(roster: Roster, id: str) -> Iterator[None]:
    """Keeps the game's own move for a new round from counting a round a second time."""
    before = roster.character(id).get("modifiers", {})
    untimed = {key: put(before[key], ["rounds"], ABSENT) for key in _timed_modifiers(roster, id)}
    _write(roster, id, untimed)
    yield
    after = roster.character(id).get("modifiers", {})
    _write(roster, id, {key: before[key] for key in untimed if after.get(key) == untimed[key]})


def _timed_modifiers(roster: Roster, id: str) -> dict[str, Moment | None]:
    """A member's timed modifiers, each with its `since`.

    They are read unchecked, so that a turn opens only the sheets that it changes.
    """
    modifiers = roster.character(id).get("modifiers")
    found: dict[str, Moment | None] = {}
    for key, modifier in modifiers.items() if isinstance(modifiers, dict) else ():
        match modifier:
            case {"rounds": _, "since": {"round": int()} as since} if isinstance(
                since.get("turn", ""), str
            ):
                found[key] = modifier["since"]
            case {"rounds": _}:
                found[key] = None
    return found


def _revise(
    roster: Roster, ids: Iterable[str], update: Callable[[Moment | None], Moment | None]
) -> None:
    for id in ids:
        modifiers = roster.character(id).get("modifiers", {})
        changed = {
            key: put(modifiers[key], ["since"], moment or ABSENT)
            for key, since in _timed_modifiers(roster, id).items()
            if (moment := update(since)) != since
        }
        _write(roster, id, changed)


def _write(roster: Roster, id: str, modifiers: dict[str, Any]) -> None:
    if modifiers and (sheet := roster.sheet_or_none(id)):
        character = without_last_roll(sheet.character)
        roster.replace(
            id, sheet.edited(character | {"modifiers": character["modifiers"] | modifiers})
        )
