"""The exact odds of what a move does to its target.

The move is played out by the usual steps, once for each way in which its dice can fall, as far as
those steps tell the ways apart. Which readings they take is found by trying them.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Sequence
from fractions import Fraction
from functools import partial
from typing import Any, NamedTuple, TypeVar

from pyrules.dice import Dice, Reading, joint
from pyrules.formula.nodes import Locals
from pyrules.formula.rolled import TOTAL
from pyrules.formula.scope import THE_TARGET
from pyrules.formula.values import Value
from pyrules.game.definitions import Say
from pyrules.game.targets import is_for_each_target, takes_target
from pyrules.sheet.character import Character
from pyrules.sheet.rolls.action_run import ActionRun
from pyrules.sheet.rolls.attempts import Attempt, RollPlan
from pyrules.sheet.rolls.chances import (
    Case,
    Effort,
    Unread,
    count_cases,
    every_group,
    opponents_groups,
    partly_read,
)
from pyrules.sheet.rolls.dice_source import Thrower
from pyrules.sheet.rolls.follow_ups import FallenRoll
from pyrules.sheet.rolls.outcomes import read_groups
from pyrules.sheet.rolls.steps import StepRunner
from pyrules.sheet.values.evaluation import Evaluation
from pyrules.sheet.values.explanation import public
from pyrules.sheet.values.states import State

T = TypeVar("T")
Picks = tuple[int, ...]
"""A way for the dice to fall: for each throw in turn, the position of its result."""

# Playing a move out takes about as long as this many cases of an outcome.
_CASES_PER_PLAY = 10


class Exchange(NamedTuple):
    before: Evaluation
    """The target."""
    after: list[tuple[Evaluation, Fraction]]
    """Each way in which it can be left, with its chance."""
    outcomes: dict[str, Fraction]
    """Those of the move's own roll that can come up."""
    warnings: list[State]
    """About steps of the move that would be skipped."""

    def effects(self) -> dict[str, dict[Value, Fraction]]:
        """Each input that may change → its value afterwards → the chance of that."""
        typed, found = self.before.checked.typed, {}
        changed = {
            path for each, _ in self.after for path, _ in each.checked.typed.items() ^ typed.items()
        }
        for path in sorted(changed):
            chances = defaultdict[Value, Fraction](Fraction)
            for each, chance in self.after:
                chances[public(each.result(path)[0])] += chance
            if chances.keys() != {public(self.before.result(path)[0])}:
                found[path] = dict(chances)
        return found

    def chance_that(self, test: Callable[[Evaluation], object]) -> Fraction:
        return Fraction(sum(chance for each, chance in self.after if test(each)))


def exchange_odds(
    evaluation: Evaluation, attempt: Attempt, plan: RollPlan | None, effort: Effort | None = None
) -> Exchange:
    """The exact odds of what an attempt does to its target, if nobody takes a follow-up."""
    # What the move does after its last step on the target can't change the target.
    steps = attempt.move.steps
    while steps and not is_for_each_target(evaluation.game, steps[-1]):
        steps = steps[:-1]
    attempt = attempt._replace(move=attempt.move._replace(steps=steps))
    search = _Search(effort or Effort())
    while True:
        try:
            return _every_way(evaluation, attempt, plan, search)
        except Unread as unread:
            (roll, group), reading = unread.args
            search.wanted[roll].append((group, reading))
            search.results.clear()


class _Results(NamedTuple):
    weights: list[tuple[Any, int]]
    whole: int


class _Search:
    """What all the plays of one exchange share."""

    def __init__(self, effort: Effort) -> None:
        self.effort = effort
        self.wanted = defaultdict[str, list[tuple[str, Reading]]](list)
        """By the name of a roll: the readings of its groups that steps have taken."""
        self.results: dict[Picks, _Results] = {}
        """What the next throw can give, after these picks."""
        self.moves_made: dict[object, Evaluation] = {}
        """What a move that throws no dice has made of a sheet."""
        self.changed = defaultdict[object, list[tuple[Character, Evaluation]]](list)
        """What each sheet has become, so that ways which leave it alike share their values."""


def _every_way(
    evaluation: Evaluation, attempt: Attempt, plan: RollPlan | None, search: _Search
) -> Exchange:
    target, waiting = attempt.local[THE_TARGET], list[Picks]([()])
    # Adding fractions is slow, so the ways are counted apart for each number that they are out of.
    ways = Counter[tuple[Evaluation, str, int]]()
    warnings: dict[State, None] = {}
    while waiting:
        play = _Play(search, waiting.pop())
        runner = _SilentRunner(evaluation, play)
        targets_runner = runner.reach(*target)
        runner.take(attempt.move.price, [attempt.local])
        rolls = runner.roll([plan]) if plan else []
        runner.conclude([attempt], rolls)
        outcome = rolls[0].outcome.id if rolls and rolls[0].outcome else ""
        ways[targets_runner.evaluation, outcome, play.whole] += play.weight
        warnings |= dict.fromkeys(note for note in runner.notes if note.severity == "warning")
        search.effort.pay(0, cases=_CASES_PER_PLAY * len(play.not_taken))
        waiting += play.not_taken
    after = defaultdict[Evaluation, Fraction](Fraction)
    outcomes = defaultdict[str, Fraction](Fraction)
    for (left_as, outcome, whole), weight in ways.items():
        after[left_as] += Fraction(weight, whole)
        if outcome:
            outcomes[outcome] += Fraction(weight, whole)
    return Exchange(target.evaluation, list(after.items()), dict(outcomes), list(warnings))


class _Play(ActionRun):
    """One play of the move. Its throws give the picked results, and then their first result."""

    def __init__(self, search: _Search, picks: Picks) -> None:
        super().__init__(Thrower("", {}))
        self.search = search
        self.weight = self.whole = 1
        """Its chance is the first out of the second."""
        self.picked: Picks = ()
        self.not_taken: list[Picks] = []
        self._picks = picks

    def total_of(self, dice: Dice, label: str, sheet: str) -> int:
        return self._pick(lambda: Counter(joint(dice, [TOTAL], pay=self.search.effort.pay)))[0]

    def fall(self, plans: Sequence[RollPlan], name: str, sheet: str) -> list[FallenRoll]:
        [plan], wanted = plans, self.search.wanted[name]
        case = self._pick(partial(count_cases, plan, {}, self.search.effort, wanted))
        return [_roll_with_readings(plan, name, case, wanted)]

    def _pick(self, count: Callable[[], Counter[T]]) -> T:
        if self.picked not in self.search.results:
            weights = +count()
            self.search.results[self.picked] = _Results(list(weights.items()), weights.total())
        (results, whole), throw = self.search.results[self.picked], len(self.picked)
        if throw >= len(self._picks):
            self.not_taken += [(*self.picked, other) for other in range(1, len(results))]
        self.picked += self._picks[throw : throw + 1] or (0,)
        result: T
        result, weight = results[self.picked[-1]]
        self.weight *= weight
        self.whole *= whole
        return result


def _roll_with_readings(
    plan: RollPlan, name: str, case: Case, wanted: Sequence[tuple[str, Reading]]
) -> FallenRoll:
    known = list(zip(wanted, case.readings, strict=True))
    groups = {
        group: partly_read((name, group), dice, ((r, n) for (g, r), n in known if g == group))
        for group, dice in every_group(plan).items()
    }
    theirs = None
    if opponent := plan.opponent:
        index = case.opponents_outcome
        outcome = None if index is None else opponent.reading.outcomes[index]
        theirs = FallenRoll(opponent, {}, opponents_groups(opponent, groups), outcome)
    outcome = plan.reading.outcomes[case.outcome] if case.holds else None
    return FallenRoll(plan, {}, read_groups(groups), outcome, name, opponent=theirs)


class _SilentRunner(StepRunner):
    """It says nothing, offers no follow-up, and works out no move of the target's twice."""

    run: _Play

    def _say(self, effect: Say, rows: Sequence[Locals]) -> None:
        pass

    def _follow_up(self, rolls: list[FallenRoll]) -> list[FallenRoll]:
        return rolls

    def _become(self, character: Character, written: Collection[str] = ()) -> None:
        if character is self.evaluation.checked.character:
            return
        made, key = self.run.search.changed, (self.evaluation, repr(written))
        known = next((it for each, it in made[key] if each == character), None)
        if known:
            self.evaluation = known
        else:
            super()._become(character, written)
            made[key].append((character, self.evaluation))

    def _perform_for_another(self, move: str, local: Locals) -> None:
        game, given = self.evaluation.game, local
        if move in game.moves and not takes_target(game, game.moves[move]):
            # The target never reads the acting sheet, so its state is not in the cache's key.
            given = {name: local.get(name) for name in game.moves[move].prompts}
        made, key = self.run.search.moves_made, (self.evaluation, move, *given.values())
        if key in made:
            self.evaluation = made[key]
            return
        surroundings = self._surroundings()
        super()._perform_for_another(move, local)
        if self._surroundings() == surroundings:
            made[key] = self.evaluation

    def _surroundings(self) -> tuple[object, ...]:
        others = (runner.evaluation for runner in self.runners.values() if runner is not self)
        return self.run.picked, *others
