"""The exact odds of what a move does to its target.

The move is played out by the usual steps, once for each way in which its dice can fall, as far as
those steps tell the ways apart. Which readings they take is found by trying them.

Many ways to fall lead to the same steps on the same sheets. So the move's own steps, and any step
that throws dice at the target, are played out apart, once for each set of values that they read.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from math import lcm
from typing import Any, NamedTuple, TypeVar

from pyrules.dice import Dice, Reading, joint
from pyrules.formula.nodes import Locals
from pyrules.formula.rolled import SOURCE, TOTAL, draws, locals_named
from pyrules.formula.scope import TARGET, THE_TARGET
from pyrules.formula.values import Value
from pyrules.game.definitions import MoveStep, Perform, Say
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
from pyrules.sheet.values.evaluation import Evaluation, Target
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


class _Results(NamedTuple):
    weights: list[tuple[Any, int]]
    whole: int


class _Aftermath(NamedTuple):
    """How some steps leave both sheets."""

    actor: Evaluation
    target: Evaluation
    warnings: tuple[State, ...]


@dataclass(eq=False)
class _Aftermaths:
    """How often some steps end in each way."""

    weights: Counter[_Aftermath]


class _Search:
    """What all the plays of one exchange share."""

    def __init__(self, effort: Effort) -> None:
        self.effort = effort
        self.wanted = defaultdict[tuple[str, ...], list[tuple[str, Reading]]](list)
        """By the names of a roll and its groups: the readings that steps have taken."""
        self.aftermaths: dict[object, _Aftermaths] = {}
        """By some steps and all that they read."""
        self.names_read: dict[tuple[int, ...], list[str]] = {}
        """The local names that some steps read, by the identities of their parts."""
        self.moves_made: dict[object, Evaluation] = {}
        """What a move that throws no dice has made of a sheet."""
        self.changed = defaultdict[object, list[tuple[Character, Evaluation]]](list)
        """What each sheet has become, so that ways which leave it alike share their values."""

    def plays(self, *, of_one_step: bool = False) -> Iterator["_Play"]:
        """A play for each way to fall. Each must be played before the next is asked for."""
        waiting, results = list[Picks]([()]), dict[Picks, _Results]()
        while waiting:
            play = _Play(self, results, waiting.pop(), of_one_step=of_one_step)
            yield play
            self.effort.pay(0, cases=_CASES_PER_PLAY * len(play.not_taken))
            waiting += play.not_taken


def _every_way(
    evaluation: Evaluation, attempt: Attempt, plan: RollPlan | None, search: _Search
) -> Exchange:
    target = attempt.local[THE_TARGET]
    # Adding fractions is slow, so the ways are counted apart for each number that they are out of.
    ways = Counter[tuple[_Aftermaths, str, int]]()
    warnings: dict[State, None] = {}
    for play in search.plays():
        runner = _SilentRunner(evaluation, play)
        runner.reach(*target)
        runner.take(attempt.move.price, [attempt.local])
        rolls = runner.roll([plan]) if plan else []
        [local] = runner.settle([attempt], rolls)
        outcome = rolls[0].outcome.id if rolls and rolls[0].outcome else ""
        aftermaths = runner.play_apart(attempt.move.steps, local)
        ways[aftermaths, outcome, play.whole] += play.weight
        warnings |= dict.fromkeys(runner.warnings())
    after = defaultdict[Evaluation, Fraction](Fraction)
    outcomes = defaultdict[str, Fraction](Fraction)
    for (aftermaths, outcome, whole), weight in ways.items():
        if outcome:
            outcomes[outcome] += Fraction(weight, whole)
        out_of = whole * aftermaths.weights.total()
        for aftermath, share in aftermaths.weights.items():
            after[aftermath.target] += Fraction(weight * share, out_of)
            warnings |= dict.fromkeys(aftermath.warnings)
    return Exchange(target.evaluation, list(after.items()), dict(outcomes), list(warnings))


class _Play(ActionRun):
    """One play of the move. Its throws give the picked results, and then their first result."""

    def __init__(
        self, search: _Search, results: dict[Picks, _Results], picks: Picks, *, of_one_step: bool
    ) -> None:
        super().__init__(Thrower("", {}))
        self.search = search
        self.weight = self.whole = 1
        """Its chance is the first out of the second."""
        self.picked: Picks = ()
        self.not_taken: list[Picks] = []
        self._picks = picks
        self._results = results
        """What the next throw can give, after these picks."""
        self._of_one_step = of_one_step

    @property
    def is_outermost(self) -> bool:
        return not (self._of_one_step or self._depth)

    def total_of(self, dice: Dice, label: str, sheet: str) -> int:
        return self.pick(lambda: Counter(joint(dice, [TOTAL], pay=self.search.effort.pay)))[0]

    def fall(self, plans: Sequence[RollPlan], name: str, sheet: str) -> list[FallenRoll]:
        [plan] = plans
        wanted = self.search.wanted[_roll_key(plan, name)]
        case = self.pick(partial(count_cases, plan, {}, self.search.effort, wanted))
        return [_roll_with_readings(plan, name, case, wanted)]

    def pick(self, count: Callable[[], Counter[T]]) -> T:
        if self.picked not in self._results:
            weights = +count()
            self._results[self.picked] = _Results(list(weights.items()), weights.total())
        (results, whole), throw = self._results[self.picked], len(self.picked)
        if throw >= len(self._picks):
            self.not_taken += [(*self.picked, other) for other in range(1, len(results))]
        self.picked += self._picks[throw : throw + 1] or (0,)
        result: T
        result, weight = results[self.picked[-1]]
        self.weight *= weight
        self.whole *= whole
        return result


def _roll_key(plan: RollPlan, name: str) -> tuple[str, ...]:
    """Rolls in different plays may share a name, and have different groups."""
    return name, *every_group(plan)


def _roll_with_readings(
    plan: RollPlan, name: str, case: Case, wanted: Sequence[tuple[str, Reading]]
) -> FallenRoll:
    key, known = _roll_key(plan, name), list(zip(wanted, case.readings, strict=True))
    groups = {
        group: partly_read((key, group), dice, ((r, n) for (g, r), n in known if g == group))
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

    def warnings(self) -> tuple[State, ...]:
        return tuple(note for note in self.notes if note.severity == "warning")

    def _take(self, step: MoveStep, scopes: Sequence[Locals]) -> Sequence[Locals]:
        try:
            return super()._take(step, scopes)
        except Unread:
            if isinstance(step.effect, Say):  # Words are no reason to tell more ways apart.
                return scopes
            raise

    def _make_moves(self, step: MoveStep, effect: Perform, rows: Sequence[Locals]) -> None:
        """Counts a step that throws dice at the target as one throw, of how it leaves both."""
        stands_alone = len(rows) == 1 and self.run.is_outermost and not (self.id or self._waiting)
        if not (stands_alone and step.on == TARGET and draws(effect)):
            return super()._make_moves(step, effect, rows)
        [local] = rows
        steps = [step._replace(when=None, each=None)]
        after = self.run.pick(lambda: self.play_apart(steps, local, of_one_step=True).weights)
        self.evaluation = after.actor
        self._runner_of(TARGET, local).evaluation = after.target
        self.notes += after.warnings
        return None

    def play_apart(
        self, steps: Sequence[MoveStep], local: Locals, *, of_one_step: bool = False
    ) -> _Aftermaths:
        """Every way in which these steps can leave the sheets as they now are."""
        search, other = self.run.search, self._runner_of(TARGET, local)
        target = Target(other.id, other.evaluation)
        which = tuple(id(part) for step in steps for part in (step.effect, step.when, step.each))
        if which not in search.names_read:
            search.names_read[which] = list(locals_named(tuple(steps)) - {SOURCE})
        read = map(local.get, search.names_read[which])
        values = (tuple(each.items()) if isinstance(each, Mapping) else each for each in read)
        key = which, self.evaluation, target, *values
        if key not in search.aftermaths:
            plays = search.plays(of_one_step=of_one_step)
            search.aftermaths[key] = self._count_aftermaths(plays, steps, local, target)
        return search.aftermaths[key]

    def _count_aftermaths(
        self, plays: Iterator[_Play], steps: Sequence[MoveStep], local: Locals, target: Target
    ) -> _Aftermaths:
        ways = []
        for play in plays:
            runner = _SilentRunner(self.evaluation, play)
            runner.origin = self.origin
            targets_runner = runner.reach(*target)
            runner.take(steps, [local])
            after = _Aftermath(runner.evaluation, targets_runner.evaluation, runner.warnings())
            ways.append((after, play.weight, play.whole))
        common, weights = lcm(*{whole for *_, whole in ways}), Counter[_Aftermath]()
        for after, weight, whole in ways:
            weights[after] += weight * (common // whole)
        return _Aftermaths(weights)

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
