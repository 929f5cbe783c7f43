"""Taking the steps of moves, outcomes and follow-ups, one after another."""

from collections import deque
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import islice
from typing import Any

from pyrules.dice import Dice, Rolled
from pyrules.errors import PyrulesError
from pyrules.formula.nodes import Locals
from pyrules.formula.rolled import SOURCE
from pyrules.formula.scope import TARGET, THE_TARGET, Formula
from pyrules.formula.values import Fault, MissingSheet, Needs, NeedsElsewhere, NoTarget, Unresolved
from pyrules.game.definitions import Ask, Assign, Cell, Give, Let, MoveStep, Perform, Say, in_words
from pyrules.game.targets import is_for_each_target, passes_target_on
from pyrules.limits import MAX_TEXT
from pyrules.sheet.character import Character
from pyrules.sheet.choices.asked import waiting_choices, with_waiting_choice
from pyrules.sheet.meters import fill_meters
from pyrules.sheet.references import with_held
from pyrules.sheet.rolls import durations
from pyrules.sheet.rolls.action_run import ActionRun
from pyrules.sheet.rolls.attempts import (
    Attempt,
    RollPlan,
    attempt_at,
    plan_roll,
    target_in,
)
from pyrules.sheet.rolls.follow_ups import (
    FallenRoll,
    FollowUpOffer,
    after_taking,
    offer_of,
    with_changed_side,
)
from pyrules.sheet.rolls.outcomes import Unopposed, outcome_local
from pyrules.sheet.rolls.shared_dice import DiceAtTarget, SharedDice
from pyrules.sheet.rolls.step_changes import Writing, after_step, with_given, with_value_known
from pyrules.sheet.rolls.telling import Words, message_parts, origins
from pyrules.sheet.side_effects import changed_values
from pyrules.sheet.values.evaluation import Evaluation, Target
from pyrules.sheet.values.states import State, states
from pyrules.sheet.values.wording import reason_text


class TargetError(PyrulesError):
    """The target can't play its part, so the whole action is refused."""


class StepRunner:
    """One sheet's part in an action.

    `evaluation` is the sheet as the steps so far have left it, and `notes` what they said.
    """

    def __init__(self, evaluation: Evaluation, run: ActionRun, id: str = "") -> None:
        self.started_as = self.evaluation = evaluation
        self.run = run
        self.id = id
        self.runners = {id: self}
        """The runner of each sheet that the action has reached, by id. All runners share this."""
        self.notes: list[State] = []
        self.wording: dict[State, list[Words]] = {}
        """For a sheet that was reached: the parts of those notes that its steps said."""
        self.skipped: list[Unresolved] = []
        self.origin = ""
        """The origin to show for any choice that the steps ask for."""
        self._label = ""
        # A random table is drawn on in the middle of a formula, so its result's steps wait until
        # after.
        self._waiting: deque[Callable[[], None]] = deque()

    def reach(self, id: str, evaluation: Evaluation) -> "StepRunner":
        """The runner of another sheet, which starts as `evaluation` if it is new to the action."""
        if id not in self.runners:
            self.runners[id] = type(self)(evaluation, self.run, id)
            self.runners[id].runners = self.runners
        return self.runners[id]

    def take(
        self,
        steps: Iterable[MoveStep],
        scopes: Sequence[Locals] = ({},),
        shared: SharedDice | None = None,
    ) -> None:
        """`scopes` holds the local names for each target; without a target, there is just one."""
        shared = shared or SharedDice()
        for position, step in enumerate(steps):
            try:
                scopes = self._take(step, self._for_step(scopes, position, shared))
            except Unresolved as reason:
                # A fault in mere words is no reason to refuse a target.
                if isinstance(step.effect, Say) and isinstance(reason, Fault):
                    self._warn_of_skip(reason)
                else:
                    self._skip(reason)
                if isinstance(step.effect, Let):
                    break
            finally:
                self._take_waiting()

    def roll(self, plans: Sequence[RollPlan], name: str = "") -> list[FallenRoll]:
        """Throws the dice, uses up what waited for them, and takes and offers follow-ups.

        There is a plan for each target, or just one. The roll of a step has a `name`.
        """
        rolls = self.run.fall(plans, name, self.id)
        for runner, roll in [(self, rolls[0]), *self._opponents(rolls)]:
            runner.end(durations.after_roll(runner.evaluation, roll.plan.modifiers_used()))
        rolls = self._follow_up(rolls)
        self.run.show_as_they_lie(rolls)
        return rolls

    def conclude(self, attempts: Sequence[Attempt], rolls: Sequence[FallenRoll] = ()) -> None:
        """All that follows from an attempt at each target, once any dice of its own are read."""
        self.take(attempts[0].move.steps, self.settle(attempts, rolls))

    def settle(self, attempts: Sequence[Attempt], rolls: Sequence[FallenRoll]) -> list[Locals]:
        """Takes the steps of the outcomes. Returns the local names for the move's own steps."""
        self.origin = self.origin or attempts[0].label
        self.end(durations.after_move(self.evaluation, attempts[0].path))
        for runner, opponent in self._opponents(rolls):
            runner._take_outcomes([opponent])
        self._take_outcomes(rolls)
        read = [{**roll.groups, **outcome_local(roll.outcome)} for roll in rolls]
        read = read or [outcome_local(None)] * len(attempts)
        return [{**each.local, **names} for each, names in zip(attempts, read, strict=True)]

    def end(self, ending: durations.Ending) -> None:
        self._become(ending[0])
        self.notes += ending[1]

    def throw(self, dice: Dice) -> int:
        """For `rolled(…)` in a formula."""
        self._use(dice)
        return self.run.total_of(dice, self._label, self.id)

    def last_throw(self) -> list[Rolled]:
        """The dice that fell last, if any really did."""
        return [throw.rolled for throw in islice(reversed(self.run.thrower.throws.values()), 1)]

    def draw(self, table: str) -> str:
        """Rolls on a random table that a formula names. Such a roll offers no follow-ups."""
        attempt = attempt_at(self.evaluation, table)
        plan, nested = self._plan(attempt), self.run.nested
        [roll] = nested(partial(self.run.fall, [plan], table, self.id))
        assert roll.outcome is not None
        assert roll.outcome.text is not None
        wordless = roll._replace(outcome=roll.outcome._replace(text=None))
        self._waiting.append(partial(nested, partial(self.conclude, [attempt], [wordless])))
        local = {**plan.local, **roll.groups, SOURCE: self}
        return str(nested(partial(self.evaluation.evaluate, roll.outcome.text, local)))

    def _use(self, dice: Dice) -> None:
        """Pays for throwing the dice, and has any modifiers that waited for them end."""
        self.evaluation.spend(sum(pool.count for pool in dice.all_pools))
        used = {bonus.id.removeprefix("own:") for bonus in dice.all_bonuses}
        self._waiting.append(lambda: self.end(durations.after_roll(self.evaluation, used)))

    def _take_outcomes(self, rolls: Sequence[FallenRoll]) -> None:
        shared = SharedDice()
        for outcome in {roll.outcome.id: roll.outcome for roll in rolls if roll.outcome}.values():
            alike = (roll for roll in rolls if roll.outcome and roll.outcome.id == outcome.id)
            scopes = [{**roll.plan.local, **roll.groups} for roll in alike]
            if outcome.text:
                self.take([MoveStep(Say(outcome.text, "calm"), None, None)], scopes)
            self.take(outcome.steps, scopes, shared)

    def _for_step(
        self, scopes: Sequence[Locals], position: int, shared: SharedDice
    ) -> Sequence[Locals]:
        """One step's local names: each target as it now is, and dice that all targets share."""
        if THE_TARGET not in scopes[0]:
            return [{**local, SOURCE: self} for local in scopes]
        runners = [self._runner_of(TARGET, local) for local in scopes]
        ids = [runner.id for runner in runners]
        return [
            {
                **local,
                THE_TARGET: Target(runner.id, runner.evaluation),
                SOURCE: DiceAtTarget(self, shared, position, runner.id, ids),
            }
            for local, runner in zip(scopes, runners, strict=True)
        ]

    def _take(self, step: MoveStep, scopes: Sequence[Locals]) -> Sequence[Locals]:
        """A step that doesn't name the target is taken once, for the first that it holds for."""
        evaluation, effect = self.evaluation, step.effect
        if isinstance(effect, Let):
            return [{**n, **self._bind_results({effect.name: effect.value}, n)} for n in scopes]
        if step.on == TARGET and THE_TARGET not in scopes[0]:
            return scopes
        rows = self._rows_for(step, scopes)
        if isinstance(effect, Say):
            self._say(effect, rows)
        elif isinstance(effect, Ask):
            for names in rows:
                self._become(with_waiting_choice(self.evaluation, effect, names, self.origin))
        elif isinstance(effect, Perform):
            self._make_moves(step, effect, rows)
        elif isinstance(effect, Give) and step.on:
            for names in rows:
                with self._actor(step.on, names) as other:
                    other._receive(evaluation, effect, names)
        elif isinstance(effect, Assign) and step.on:
            for names in rows:
                settled = with_value_known(evaluation, step.on, effect, names)
                with self._actor(step.on, names) as other:
                    other._take(MoveStep(settled, None, None), [{}])
        elif rows:
            try:
                self._write(effect, rows)
            except PyrulesError as error:
                raise Fault(error.problems[0].message) from None
        return scopes

    def _rows_for(self, step: MoveStep, scopes: Sequence[Locals]) -> list[Locals]:
        """The local names for each target and row that the step's condition holds for."""
        evaluation, rows = self.evaluation, list[Locals]()
        is_for_each = len(scopes) > 1 and is_for_each_target(evaluation.game, step)
        for local in scopes:
            if is_for_each or not rows:
                each = evaluation.each(step.each, local)
                rows += [row for row in each if not step.when or self._evaluate(step.when, row)]
        if is_for_each:
            ids = {row[THE_TARGET].id for row in rows}
            for row in rows:
                row[SOURCE].among = ids
        return rows

    def _evaluate(self, formula: Formula, local: Locals) -> Any:
        """A step's condition, an answer that it gives, or a result that it keeps."""
        return self.evaluation.evaluate(formula, local)

    def _write(self, effect: Writing, rows: Sequence[Locals]) -> None:
        self._become(*after_step(self.evaluation, effect, rows))

    def _bind_results(
        self, formulas: Mapping[str, Formula], local: Locals, prompts: Mapping[str, Cell] = {}
    ) -> dict[str, Any]:
        """The local names for these results. Dice take the label of the prompt that they answer."""
        values = {}
        try:
            for name, formula in formulas.items():
                self._label = prompts[name].about.label if name in prompts else in_words(name)
                values[name] = self._evaluate(formula, local)
        finally:
            self._label = ""
        return {**values, **origins(self.evaluation, formulas, local)}

    def _say(self, effect: Say, rows: Sequence[Locals]) -> None:
        for names in rows:
            if self.id:
                parts = message_parts(self.evaluation, effect.message, names)
                note = State("".join(part.text for part in parts)[:MAX_TEXT], effect.severity)
                self.wording[note] = parts
            else:
                note = State(self.evaluation.evaluate(effect.message, names), effect.severity)
            if note.text.strip():
                self.notes.append(note)

    def _make_moves(self, step: MoveStep, effect: Perform, rows: Sequence[Locals]) -> None:
        game = self.evaluation.game
        move = game.refers_to.get(step.on, game).moves.get(effect.move)
        prompts = move.prompts if move else {}
        answers = [self._bind_results(effect.answers, names, prompts) for names in rows]
        if step.on:
            for names, given in zip(rows, answers, strict=True):
                back = {THE_TARGET: Target(self.id, self.evaluation)}
                with self._actor(step.on, names) as other:
                    other._perform_for_another(
                        effect.move, given | back if step.on == TARGET else given
                    )
            return
        scopes = [{**given, **target_in(names)} for names, given in zip(rows, answers, strict=True)]
        is_one_move = scopes and not step.each and passes_target_on(game, step)
        for together in [scopes] if is_one_move else [[local] for local in scopes]:
            self.run.nested(partial(self._perform, effect.move, together))

    def _perform_for_another(self, move: str, local: Locals) -> None:
        try:
            self.run.nested(partial(self._perform, move, [local]))
        except PyrulesError as error:
            if isinstance(error, TargetError):
                raise
            raise TargetError(f"{self.evaluation.name}: {error.problems[0].message}") from None
        except Unresolved as reason:
            raise self.evaluation.as_seen_elsewhere(reason) from None

    def _receive(self, giver: Evaluation, effect: Give, local: Locals) -> None:
        try:
            character = with_given(self.evaluation.checked.character, giver, effect, local)
            self._become(character)
        except PyrulesError as error:
            raise TargetError(f"{self.evaluation.name}: {error.problems[0].message}") from None
        self.notes.append(State(f"Now has {giver.evaluate(effect.label, local)}"))

    def _perform(self, move: str, scopes: Sequence[Locals]) -> None:
        unanswered = attempt_at(self.evaluation, move)
        if unknown := unanswered.move.prompts.keys() - scopes[0].keys():
            raise PyrulesError(f"Its {unanswered.label} asks for {in_words(min(unknown))} too.")
        attempts = [unanswered._replace(local=local) for local in scopes]
        self.evaluation.spend(1 + len(unanswered.move.steps))
        if not unanswered.move.roll:
            return self.conclude(attempts)
        plans = list(map(self._plan, attempts))
        self.take(unanswered.move.price, scopes[:1])
        rolls = self.roll(plans, self.run.name_for(unanswered.path))
        for roll in rolls:
            if roll.outcome and not roll.plan.reading.is_table:
                self.notes.append(State(f"{unanswered.label}: {roll.outcome.label}"))
        return self.conclude(attempts, rolls)

    def _plan(self, attempt: Attempt) -> RollPlan:
        try:
            return plan_roll(self.evaluation, attempt)
        except PyrulesError as error:
            if isinstance(error.__context__, NeedsElsewhere):
                raise error.__context__ from None
            raise Fault(error.problems[0].message) from None

    @contextmanager
    def _actor(self, sheet: str, local: Locals) -> Iterator["StepRunner"]:
        """The runner of a step's `on`. What a held sheet does is a change to its holder."""
        if sheet == TARGET:
            yield self._runner_of(sheet, local)
            return
        held = self.evaluation.held(sheet)
        other = type(self)(held, self.run, self.id)
        yield other
        after = other.evaluation
        self._become(with_held(self.evaluation.checked.character, sheet, after.checked.character))
        begun = (s for s in states(after) if s.severity != "calm" and s not in states(held))
        said = [State(changed_values(held, after)), *other.notes, *begun]
        known = {asked.id for asked in waiting_choices(held)}
        said += [
            State(f"Open its sheet to choose {asked.choice.about.label}", "notice")
            for asked in waiting_choices(after)
            if asked.id not in known
        ]
        self.notes += [
            State(f"{after.name}: {note.text}", note.severity) for note in said if note.text
        ]

    def _runner_of(self, sheet: str, local: Locals) -> "StepRunner":
        """The runner of the other sheet that formulas and steps call `sheet`."""
        if THE_TARGET not in local:
            raise NoTarget
        return self.reach(*local[THE_TARGET])

    def _opponents(self, rolls: Sequence[FallenRoll]) -> Iterator[tuple["StepRunner", FallenRoll]]:
        """The targets that rolled, each with its side. A plain number is no roll."""
        for roll in rolls:
            if roll.opponent and roll.opponent.plan.recipes:
                yield self._runner_of(TARGET, roll.plan.local), roll.opponent

    def _follow_up(self, rolls: list[FallenRoll]) -> list[FallenRoll]:
        """Takes a follow-up.

        It is skipped if a later change to an earlier roll withdrew its offer.
        """
        run = self.run
        for number, key in enumerate(run.taken, 1):
            for runner, offer in islice(self._offers(rolls, key), 1):
                changed = after_taking(offer, run.thrower)
                rolls = [with_changed_side(roll, changed) for roll in rolls]
                if number == len(run.taken):
                    run.followed = offer
                    self.notes.clear()  # The player has read those already.
                sides = [r for r in rolls if r.name == changed.name] or [changed]
                runner.take(offer.follow_up.steps, [side.local for side in sides])
        run.offers += [offer for _, offer in self._offers(rolls)]
        return rolls

    def _offers(
        self, rolls: Sequence[FallenRoll], key: str = ""
    ) -> Iterator[tuple["StepRunner", FollowUpOffer]]:
        """Both sides' follow-ups, or only the one with `key`. The roller's apply to all targets."""
        sides = [(self, rolls), *((runner, [side]) for runner, side in self._opponents(rolls))]
        opposed = {roll.opponent.name: roll for roll in rolls if roll.opponent}
        for runner, alike in sides:
            for id in alike[0].plan.reading.follow_ups:
                if key in ("", alike[0].key_of(id)):
                    offers = (offer_of(runner.evaluation, roll, id) for roll in alike)
                    for offer in islice(filter(None, offers), 1):
                        at = offer.roll.plan.local[THE_TARGET].evaluation.name if alike[1:] else ""
                        against = opposed.get(offer.roll.name)
                        yield runner, offer._replace(sheet=runner.id, opposed=against, odds_at=at)

    def _take_waiting(self) -> None:
        waiting, self._waiting = self._waiting, deque()
        for steps in waiting:
            try:
                steps()
            except Unresolved as reason:
                self._skip(reason)

    def _skip(self, reason: Unresolved) -> None:
        """Skips a step that failed. The move goes on, unless the target is what lacks a value."""
        if isinstance(reason, Unopposed | NoTarget):
            return
        if self.id:
            reason = self.evaluation.as_seen_elsewhere(reason)
        if isinstance(reason, NeedsElsewhere) and not isinstance(reason, MissingSheet):
            raise TargetError(reason.words)
        self._warn_of_skip(reason)

    def _warn_of_skip(self, reason: Unresolved) -> None:
        self.skipped.append(reason)
        words = f"A step was skipped. {reason_text(reason, self.evaluation.checked)}"
        path = reason.path if isinstance(reason, Needs) else ""
        self.notes.append(State(words, "warning", path))

    def _become(self, character: Character, written: Collection[str] = ()) -> None:
        evaluation = self.evaluation
        if character is evaluation.checked.character:
            return
        self.evaluation = fill_meters(evaluation.of(character), evaluation, written)
        # One allowance of work covers the whole move.
        self.evaluation.run.steps, self.evaluation.run.reserve = (
            evaluation.run.steps,
            evaluation.run.reserve,
        )
