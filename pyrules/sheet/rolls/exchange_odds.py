"""The exact odds of what a move does to its target.

The move is played out by the usual steps, once for each way in which its dice can fall, as far as
the sheets come to differ by it (`ways.py`). Which readings the steps take is found by trying them.

Many ways to fall lead to the same steps on the same sheets. So the move's own steps, and any step
that throws dice at the target, are played out apart, once for each set of values that they read.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import lcm
from typing import NamedTuple

from pyrules.formula.nodes import Locals
from pyrules.formula.rolled import SOURCE
from pyrules.formula.scope import TARGET, THE_TARGET, Formula
from pyrules.formula.values import Unresolved, Value
from pyrules.game.definitions import MoveStep, Perform, Say
from pyrules.game.targets import is_for_each_target, takes_target
from pyrules.sheet.character import Character
from pyrules.sheet.rolls.attempts import Attempt, RollPlan
from pyrules.sheet.rolls.chances import Effort, Unread, too_many_ways
from pyrules.sheet.rolls.follow_ups import FallenRoll
from pyrules.sheet.rolls.possible_run import PossibleRun, Search, TooManyWays
from pyrules.sheet.rolls.targets import may_lack_value
from pyrules.sheet.rolls.undecided_steps import UndecidedRunner, undecided_among
from pyrules.sheet.rolls.ways import Undecided, Way, as_key
from pyrules.sheet.values.evaluation import Evaluation, Target
from pyrules.sheet.values.explanation import public
from pyrules.sheet.values.states import State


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
    tries_words = may_lack_value(evaluation, attempt)
    # What the move does after its last step on the target can't change the target.
    steps = attempt.move.steps
    while steps and not is_for_each_target(evaluation.game, steps[-1]):
        steps = steps[:-1]
    attempt = attempt._replace(move=attempt.move._replace(steps=steps))
    search = _Search(effort or Effort(), tries_words=tries_words)
    while True:
        try:
            return _every_way(evaluation, attempt, plan, search)
        except Unread as unread:
            (roll, group), reading = unread.args
            search.wanted[roll].append((group, reading))
        except TooManyWays as too_many:
            raise too_many.args[0] from None


class _Aftermath(NamedTuple):
    """How some steps leave both sheets."""

    actor: Evaluation
    target: Evaluation
    warnings: tuple[State, ...]


@dataclass(eq=False)
class _Aftermaths:
    """How often some steps end in each way."""

    weights: Counter[_Aftermath]


class _Search(Search):
    """It remembers what steps have done, so that no run does it again."""

    def __init__(self, effort: Effort, *, tries_words: bool) -> None:
        super().__init__(effort)
        self.tries_words = tries_words
        """Words are no reason to tell more ways apart, unless a value for them may be missing."""
        self.aftermaths: dict[object, _Aftermaths] = {}
        """By some steps and all that they read."""
        self.moves_made: dict[object, Evaluation] = {}
        """What a move that throws no dice has made of a sheet."""
        self.changed = defaultdict[object, list[tuple[Character, Evaluation]]](list)
        """What each sheet has become, so that ways which leave it alike share their values."""


class _Run(PossibleRun):
    search: _Search

    def __init__(self, search: _Search, way: Way, *, of_one_step: bool = False) -> None:
        super().__init__(search, way)
        self._of_one_step = of_one_step

    @property
    def is_outermost(self) -> bool:
        return not (self._of_one_step or self._depth)


def _every_way(
    evaluation: Evaluation, attempt: Attempt, plan: RollPlan | None, search: _Search
) -> Exchange:
    target = attempt.local[THE_TARGET]
    # Adding fractions is slow, so the ways are counted apart for each number that they are out of.
    ways = Counter[tuple[_Aftermaths, str, int]]()
    warnings: dict[State, None] = {}
    for way in search.ways():
        runner = _SilentRunner(evaluation, _Run(search, way))
        runner.reach(*target)
        runner.take(attempt.move.price, [attempt.local])
        rolls = runner.roll([plan]) if plan else []
        [local] = runner.settle([attempt], rolls)
        outcome = rolls[0].outcome.id if rolls and rolls[0].outcome else ""
        aftermaths = runner.finish(attempt.move.steps, local)
        ways[aftermaths, outcome, way.whole] += way.weight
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


class _SilentRunner(UndecidedRunner):
    """It says nothing, offers no follow-up, and works out no move of the target's twice."""

    run: _Run

    def warnings(self) -> tuple[State, ...]:
        return tuple(note for note in self.notes if note.severity == "warning")

    def finish(self, steps: Sequence[MoveStep], local: Locals) -> _Aftermaths:
        """How the move's own steps leave the sheets."""
        if not undecided_among(self.run.names_read(steps), local):
            return self._play_apart(steps, local)
        self.take(steps, [local])
        return _Aftermaths(Counter([self._aftermath(local)]))

    def _aftermath(self, local: Locals) -> _Aftermath:
        target = self._runner_of(TARGET, local).evaluation
        return _Aftermath(self.evaluation, target, self.warnings())

    def _take(self, step: MoveStep, scopes: Sequence[Locals]) -> Sequence[Locals]:
        if isinstance(step.effect, Say) and not self._tries(step.effect, step.when):
            return scopes
        return super()._take(step, scopes)

    def _tries(self, words: Say, when: Formula | None) -> bool:
        """Dice in words can change a sheet: they use modifiers up, and a table's row has steps."""
        read = (*self.run.names_read(words.message), *self.run.names_read(when))
        return self.run.search.tries_words or SOURCE in read

    def _say(self, effect: Say, rows: Sequence[Locals]) -> None:
        for local in rows:
            self.evaluation.evaluate(effect.message, local)

    def _make_moves(self, step: MoveStep, effect: Perform, rows: Sequence[Locals]) -> None:
        """Counts a step that throws dice at the target as one throw, of how it leaves both."""
        stands_alone = len(rows) == 1 and self.run.is_outermost and not (self.id or self._waiting)
        if not (stands_alone and step.on == TARGET and SOURCE in self.run.names_read(effect)):
            return super()._make_moves(step, effect, rows)
        steps, local = (step._replace(when=None, each=None),), self._decide_for(effect, rows[0])
        after = self.run.way.pick(lambda: self._play_apart(steps, local, of_one_step=True).weights)
        self.evaluation = after.actor
        self._runner_of(TARGET, local).evaluation = after.target
        self.notes += after.warnings
        return None

    def _play_apart(
        self, steps: Sequence[MoveStep], local: Locals, *, of_one_step: bool = False
    ) -> _Aftermaths:
        """Every way in which these steps can leave the sheets as they now are."""
        search, other = self.run.search, self._runner_of(TARGET, local)
        target = Target(other.id, other.evaluation)
        which = tuple(id(part) for step in steps for part in (step.effect, step.when, step.each))
        read = (as_key(local.get(name)) for name in search.names_read(steps) if name != SOURCE)
        key = which, self.evaluation, target, *read
        if key not in search.aftermaths:
            runs = (_Run(search, way, of_one_step=of_one_step) for way in search.ways())
            search.aftermaths[key] = self._count_aftermaths(runs, steps, local, target)
        return search.aftermaths[key]

    def _count_aftermaths(
        self, runs: Iterator[_Run], steps: Sequence[MoveStep], local: Locals, target: Target
    ) -> _Aftermaths:
        ways = []
        for run in runs:
            runner = _SilentRunner(self.evaluation, run)
            runner.origin = self.origin
            runner.reach(*target)
            runner.take(steps, [local])
            ways.append((runner._aftermath(local), run.way.weight, run.way.whole))
        common, weights = lcm(*{whole for *_, whole in ways}), Counter[_Aftermath]()
        for after, weight, whole in ways:
            weights[after] += weight * (common // whole)
        return _Aftermaths(weights)

    def _skip(self, reason: Unresolved) -> None:
        """All the ways share a sheet's allowance of work. No real roll would have run out."""
        if any(runner.evaluation.run.is_spent for runner in self.runners.values()):
            raise TooManyWays(too_many_ways())
        super()._skip(reason)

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
        made, way = self.run.search.moves_made, self.run.way
        keys = way.together([self.evaluation, move, *given.values()])
        # While any throw is open this is a pick, so a replay finds what its first run found.
        if known := way.decide(Undecided(keys.throw, lambda at: made.get(keys.value_at(at))), id):
            self.evaluation = known
            return
        surroundings = self._surroundings()
        super()._perform_for_another(move, local)
        if self._surroundings() == surroundings:
            made |= dict.fromkeys(map(keys.value_at, keys.throw.weights), self.evaluation)

    def _surroundings(self) -> tuple[object, ...]:
        others = (runner.evaluation for runner in self.runners.values() if runner is not self)
        return self.run.way.throws, *others
