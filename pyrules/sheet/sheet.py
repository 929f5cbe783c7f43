"""A character with its game: the Python API, and what the page's requests act on."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from fractions import Fraction
from os import PathLike
from typing import TYPE_CHECKING, Any, NamedTuple, cast

from pyrules import dice
from pyrules.dice import Rolled
from pyrules.errors import PyrulesError, printable, require
from pyrules.formula.values import Value
from pyrules.game import registry
from pyrules.game.definitions import AGAINST, ANY_ROLL, OWN, Game
from pyrules.paths import split_key
from pyrules.schema import validate
from pyrules.sheet import edits
from pyrules.sheet.actions import Action, Choose, Follow, MakeMove, Roll, checked_action
from pyrules.sheet.changes import flatten, put, without_last_roll
from pyrules.sheet.character import Character
from pyrules.sheet.choices.answers import choose, dismiss
from pyrules.sheet.choices.asked import waiting_choices
from pyrules.sheet.choices.public import OpenChoice, open_choice
from pyrules.sheet.earlier_answers import ask_again, reopened_notes
from pyrules.sheet.foes import put_foe
from pyrules.sheet.meters import fill_meters
from pyrules.sheet.references import open_held
from pyrules.sheet.rolls.durations import after_round
from pyrules.sheet.side_effects import (
    fallback_notes,
    override_notes,
    refuse_unworkable,
)
from pyrules.sheet.upgrade.full_meters import FIRST_FORMAT_WITH_FULL_METERS, convert_meters
from pyrules.sheet.upgrade.updating import up_to_date
from pyrules.sheet.values.checked import CheckedCharacter
from pyrules.sheet.values.evaluation import Evaluation
from pyrules.sheet.values.explanation import Explanation, explain, public
from pyrules.sheet.values.recipes import shown_result
from pyrules.sheet.values.states import State, states
from pyrules.sheet.values.work import charge

# Playing is imported where it is used, since a command that only reads a sheet needs none of it.
if TYPE_CHECKING:
    from pyrules.dice.odds import Odds
    from pyrules.sheet.rolls.attempts import Attempt, RollPlan
    from pyrules.sheet.rolls.play import Played


class ActionResult(NamedTuple):
    """What came of an action: the new sheet, a line for the history, remarks, and any roll."""

    sheet: "Sheet"
    label: str
    notes: tuple[State, ...] = ()
    played: "Played | None" = None
    others: Mapping[str, "ActionResult"] = {}
    """By id, what came of it for each other sheet that it reached."""

    @property
    def targets(self) -> list["Sheet"]:
        """The sheets that it was aimed at, as it has left them."""
        ids = self.played.record.get("at", ()) if self.played else ()
        return [self.others[id].sheet for id in ids]

    @property
    def target(self) -> "Sheet | None":
        return next(iter(self.targets), None)

    @property
    def rolls(self) -> Mapping[str, Rolled]:
        """The roll's groups of dice, by name."""
        return self.played.fallen if self.played else {}

    @property
    def roll(self) -> Rolled | None:
        return self.rolls.get(OWN)

    @property
    def against(self) -> Rolled | None:
        return self.rolls.get(AGAINST)

    @property
    def outcome(self) -> str | None:
        """Its id; None where the roll has none, or where that waits for an opposing roll."""
        return self.played.outcome.id if self.played and self.played.outcome else None

    @property
    def outcomes(self) -> list[str | None]:
        """The `outcome` at each of its `targets`."""
        rolls = (part.roll for part in self.played.others.values()) if self.played else ()
        ids = [roll.outcome.id if roll and roll.outcome else None for roll in rolls]
        return ids[: len(self.targets)]


class Sheet:
    """A character's values. It never changes: every edit gives a new sheet."""

    _targets: Mapping[str, "Sheet"] = {}
    """The targets of the roll that led to this sheet, for as long as it can be followed up."""

    def __init__(self, character: Mapping[str, Any], game: Game | None = None) -> None:
        """Checks `character`, a character file's data. It names its game, unless one is given."""
        stored = validate(Character, character)
        self._evaluation = Evaluation(CheckedCharacter(*up_to_date(stored, game)))
        if stored["format"] < FIRST_FORMAT_WITH_FULL_METERS:
            self._evaluation = convert_meters(self._evaluation)
        elif "game_version" not in stored:
            # A hand-written file may give a meter more than its maximum, which means full.
            self._evaluation = fill_meters(self._evaluation)
        charge(_opening_cost(self.game))

    @classmethod
    def new(cls, game: Game | str | PathLike[str], /, name: str = "", **values: object) -> "Sheet":
        """A new character. Keywords are `rulings`, `notes`, inputs, and tables as in a file."""
        game = registry.load_game(game)
        character = new_character(game) | {"name": name}
        for path, value in values.items():
            keys = split_key(path)
            outside = keys[0] in ("rulings", "notes")
            character = put(character, keys if outside else ["values", *keys], value)
        return start_sheet(character, game)

    @property
    def game(self) -> Game:
        return self._evaluation.game

    @property
    def character(self) -> Character:
        """The data to save. Sheets share parts of it, so copy it before changing it."""
        return self._evaluation.checked.character

    @property
    def name(self) -> str:
        return self.character.get("name", "")

    @property
    def evaluation(self) -> Evaluation:
        """The evaluation, for views, with a fresh allowance of work."""
        self._evaluation.run.renew()
        return self._evaluation

    def __getitem__(self, path: str) -> Value:
        """An int or Fraction, a bool, Dice, or the id of a choice or row; None if it is unknown."""
        if elsewhere := self._held_place(str(path)):
            return elsewhere[0][elsewhere[1]]
        self._evaluation.checked.cell(str(path))
        return public(shown_result(self.evaluation, path)[0])

    def __iter__(self) -> Iterator[str]:
        return iter(self.evaluation.paths())

    def keys(self) -> list[str]:
        """Every path."""
        return list(self)

    def values(self) -> dict[str, Value]:
        """Every value, by path."""
        evaluation = self.evaluation
        found = evaluation.every_value()
        if ANY_ROLL in evaluation.checked.modifiers:
            found = {path: shown_result(evaluation, path)[0] for path in found}
        return {path: v if type(v) is int else public(v) for path, v in found.items()}

    def other(self, kind: str) -> "Sheet | None":
        """Its crew, or the sheet of another kind that it refers to, as it holds that."""
        require(kind, self.game.refers_to, "other sheet called")
        if kind not in self.character.get("sheets", {}):
            return None
        return self._of(Evaluation(open_held(self._evaluation.checked, kind)))

    def referring_to(self, other: "Sheet") -> "Sheet":
        """This sheet, with `other` as its crew or whatever kind of sheet that is."""
        return self.apply({"do": "refer", "kind": other.game.kind, "sheet": other.character}).sheet

    def states(self) -> list[State]:
        """What the character is suffering or should know, worst first."""
        return list(states(self.evaluation))

    def explain(self, path: str) -> Explanation:
        """Why the value at `path` is what it is."""
        if elsewhere := self._held_place(path):
            return elsewhere[0].explain(elsewhere[1])
        return explain(self.evaluation, path)

    def _held_place(self, path: str) -> "tuple[Sheet, str] | None":
        """For a path such as `crew.heat`: that other sheet, and the path within it."""
        kind, _, rest = path.partition(".")
        if not rest or kind not in self.game.refers_to:
            return None
        if (other := self.other(kind)) is None:
            raise PyrulesError(f"This sheet has no {self.game.refers_to[kind].noun}.")
        return other, rest

    def what_if(self, changes: Mapping[str, object] = {}, /, **inputs: object) -> "Sheet":
        """The sheet with other inputs or rulings, by path or nested: `{"rulings.halves": "up"}`."""
        after, entries = self.evaluation, dict(flatten({**changes, **inputs}))
        for path, value in entries.items():
            charge(_opening_cost(self.game))
            after = after.of(validate(Character, edits.set_value(after.checked, path, value)[0]))
        changed = self._of(fill_meters(after, self._evaluation, entries))
        return self._with_tasks_reopened(ActionResult(changed, "")).sheet

    def roll(
        self,
        path: str,
        *,
        bonus: int | None = None,
        seed: int | str | None = None,
        **answers: object,
    ) -> Rolled:
        """Only the dice of the roll at `path`; `move` makes it in full. A seed repeats the roll."""
        return dice.roll(self._plan(path, bonus, "", answers).dice[OWN], seed)

    def odds(
        self, path: str, *, bonus: int | None = None, follow_up: str = "", **answers: object
    ) -> "Odds":
        """The exact odds of each total of a roll or move. Keywords are as for `outcomes`."""
        from pyrules.sheet.rolls.prospects import if_taken

        return if_taken(self._plan(path, bonus, "", answers), follow_up).totals()

    def outcomes(
        self,
        path: str,
        /,
        *,
        at: "Sheet | None" = None,
        against: str | int = "",
        bonus: int | None = None,
        follow_up: str = "",
        **answers: object,
    ) -> dict[str, Fraction]:
        """The exact chance of each outcome of a roll or move, but those that need an `against`.

        With `follow_up`, they are the chances if that is taken whenever its `when` holds.
        `at` is a target's sheet. Other keywords answer prompts.
        """
        from pyrules.sheet.rolls.prospects import if_taken

        return if_taken(self._plan(path, bonus, str(against), answers, at), follow_up).chances()

    def effects(
        self,
        path: str,
        /,
        *,
        at: "Sheet",
        against: str | int = "",
        bonus: int = 0,
        **answers: object,
    ) -> dict[str, dict[Value, Fraction]]:
        """Each input of the target that a move may change → its value afterwards → the chance."""
        from pyrules.sheet.rolls.exchange_odds import exchange_odds

        evaluation, attempt = self.evaluation, self._attempt(path, answers, at)
        plan = self._plan(path, bonus, str(against), answers, at) if attempt.move.roll else None
        return exchange_odds(evaluation, attempt, plan).effects()

    def move(
        self,
        path: str,
        /,
        *,
        at: "Sheet | Sequence[Sheet]" = (),
        against: str | int = "",
        seed: int | str | None = None,
        **answers: object,
    ) -> ActionResult:
        """Make a move, or a roll with its outcome. Keywords are as for `outcomes`.

        `at` can be several sheets. The result has them as they are afterwards.
        """
        others, answers = self._aimed_at(path, at, answers)
        action = MakeMove(do="move", path=path, answers=answers, against=str(against), at=[*others])
        if "bonus" in answers and not self._has_prompt(path, "bonus"):
            action["bonus"] = cast(int, answers.pop("bonus"))
        return self.apply(action if seed is None else action | {"seed": str(seed)}, others)

    def follow_ups(self) -> dict[str, dict[str, Fraction]]:
        """What can be done about the roll just made, each with the outcomes' chances if it is."""
        from pyrules.sheet.rolls.play import on_offer
        from pyrules.sheet.rolls.prospects import chances_after

        offers = on_offer(self.evaluation, _evaluations(self._targets))
        return {id: chances_after(offer) for id, offer in offers.items()}

    def follow(self, id: str) -> ActionResult:
        """Take one of the `follow_ups`. The result has the roll's targets, settled anew."""
        return self.apply({"do": "follow", "id": id}, self._targets)

    def choices(self) -> list[OpenChoice]:
        """What waits to be chosen, each with its `id`, `label`, `instruction` and `options`."""
        from pyrules.sheet.tasks.choices import open_tasks

        asked = [open_choice(self.evaluation, each) for each in waiting_choices(self.evaluation)]
        return [*asked, *open_tasks(self)]

    def choose(self, id: str, /, *options: str, seed: int | str | None = None) -> ActionResult:
        """Settle one of the `choices` with options, by id or label. Given none, chance picks."""
        from pyrules.sheet.tasks.choices import settle_task

        if settled := settle_task(self, id, options, seed):
            return ActionResult(*settled)
        action = Choose(do="choose", id=id)
        if options:
            action["options"] = list(options)
        return self.act(action if seed is None else action | {"seed": str(seed)})

    def act(self, action: Action, others: Mapping[str, "Sheet"] = {}) -> ActionResult:
        """Do anything that the page can do; see `pyrules.sheet.actions`. `others` are by id."""
        return self.apply(checked_action(action), others)

    def apply(self, action: Action, others: Mapping[str, "Sheet"] = {}) -> ActionResult:
        """Like `act`, for an action that is known to have the right shape."""
        match action["do"]:
            case "move" | "roll" | "follow":
                return self._with_tasks_reopened(self._play(action, others))
            case "choose":
                return self._with_tasks_reopened(self._choose(action))
            case "dismiss":
                character, label = dismiss(self.evaluation, action["id"])
                return ActionResult(self.edited(character), label)
            case "foe":
                character, label = put_foe(self.evaluation, action.get("id", ""), action["foe"])
                return ActionResult(self.edited(without_last_roll(character)), label)
            case "round":
                character, notes = after_round(
                    without_last_roll(self.character), action.get("modifiers")
                )
                return ActionResult(self.edited(character), "A round passed", tuple(notes))
            case "replace":
                return ActionResult(Sheet(action["character"]), action["label"])
        return self._with_tasks_reopened(self._edit(action))

    def after(self, action: Action) -> "Sheet":
        """Like `apply`, where only the new sheet matters."""
        return self.apply(action).sheet

    def _with_tasks_reopened(self, result: ActionResult) -> ActionResult:
        """Creation asks again for whatever rested on a choice that the action changed."""
        before, acted = self.evaluation, result.sheet.evaluation
        after = ask_again(before, acted)
        if after is acted:
            return result
        sheet = result.sheet.edited(after.checked.character)
        return result._replace(sheet=sheet, notes=(*result.notes, *reopened_notes(before, after)))

    def _choose(self, action: Choose) -> ActionResult:
        before = self.evaluation
        after, label, notes, _ = choose(before, action)
        sheet = self._of(fill_meters(after, before))
        return ActionResult(sheet, label, (*notes, *fallback_notes(before, sheet.evaluation)))

    def _edit(self, action: Action) -> ActionResult:
        character, label = edits.edit(self.evaluation, action)
        path = str(action.get("path", ""))
        sheet = self.edited(without_last_roll(character), [path] if action["do"] == "set" else ())
        before, after = self.evaluation, sheet.evaluation
        if action["do"] in ("set", "adjust", "modifier", "override"):
            refuse_unworkable(before, after, path)
        notes = *fallback_notes(before, after), *override_notes(before, after, [path])
        return ActionResult(sheet, label, notes)

    @classmethod
    def _of(cls, evaluation: Evaluation) -> "Sheet":
        sheet = cls.__new__(cls)
        sheet._evaluation = evaluation
        return sheet

    def edited(self, character: Character, written: Collection[str] = ()) -> "Sheet":
        """The sheet of a changed copy of `character`. What the two share is not checked again.

        `written` are the paths that were set, where one may have been set to what it held.
        """
        charge(_opening_cost(self.game))
        after = self._evaluation.of(validate(Character, character))
        return self._of(fill_meters(after, self._evaluation, written))

    def reuse_results(self, earlier: "Sheet | None") -> "Sheet":
        """This sheet, spared the work of computing what it shares with an earlier version."""
        if earlier:
            self._evaluation.after(earlier._evaluation)
        return self

    def _has_prompt(self, path: str, keyword: str) -> bool:
        """A game may call a prompt as one of these methods calls a keyword. The prompt wins."""
        from pyrules.sheet.rolls.attempts import attempt_at

        return bool(path) and keyword in attempt_at(self.evaluation, path).move.prompts

    def _aimed_at(
        self, path: str, at: object, answers: Mapping[str, object]
    ) -> tuple[dict[str, "Sheet"], dict[str, object]]:
        """The targets by id, and the answers. A game may have a prompt that is called "at"."""
        given = at if isinstance(at, list | tuple) else [] if at is None else [at]
        sheets = [each for each in given if isinstance(each, Sheet)]
        if len(sheets) == len(given):
            return {str(number): each for number, each in enumerate(sheets, 1)}, dict(answers)
        if not self._has_prompt(path, "at"):
            raise PyrulesError("Give a Sheet, or a list of them.", "at")
        return {}, {**answers, "at": at}

    def _attempt(self, path: str, answers: Mapping[str, object], at: "Sheet | None") -> "Attempt":
        from pyrules.sheet.rolls.attempts import attempt_of
        from pyrules.sheet.rolls.targets import find_targets

        others, answers = self._aimed_at(path, at, answers)
        if len(others) > 1:
            raise PyrulesError("Odds are for one target at a time.", "at")
        targets = find_targets(self.evaluation, [*others], _evaluations(others))
        return attempt_of(self.evaluation, path, "", answers, *targets)

    def _plan(
        self,
        path: str,
        bonus: int | None,
        against: str,
        answers: Mapping[str, object],
        at: "Sheet | None" = None,
    ) -> "RollPlan":
        from pyrules.sheet.rolls.attempts import parse_opposing, plan_roll

        if bonus is not None and self._has_prompt(path, "bonus"):
            bonus, answers = None, {**answers, "bonus": bonus}
        attempt = self._attempt(path, answers, at)
        return plan_roll(self.evaluation, attempt, bonus or 0, parse_opposing(against))

    def _play(
        self, action: Roll | MakeMove | Follow, others: Mapping[str, "Sheet"]
    ) -> ActionResult:
        from pyrules.sheet.rolls.play import make

        before = self.evaluation
        played = make(before, action, _evaluations(others))
        results = {}
        for id, part in played.others.items():
            notes = *part.notes, *_side_effects(part.before, part.evaluation)
            result = ActionResult(self._of(part.evaluation), played.label, notes)
            results[id] = self._of(part.before)._with_tasks_reopened(result)
        sheet = self if played.evaluation is before else self._of(played.evaluation)
        if played.offers and others:
            sheet._targets = {id: results[id].sheet for id in results if id in others}
        notes = *played.notes, *_side_effects(before, played.evaluation)
        return ActionResult(sheet, played.label, notes, played, results)

    def __repr__(self) -> str:
        return printable(f"<Sheet of {self.name or 'a new character'}, in {self.game.title}>")


def start_sheet(character: Character, game: Game | None = None) -> Sheet:
    """The sheet of a new character, whose health and the like are full."""
    return Sheet._of(fill_meters(Sheet(character, game).evaluation))


def new_character(game: Game) -> Character:
    """A blank one, which carries its game unless that is installed."""
    character = edits.blank(game)
    return character if registry.is_installed(game) else character | {"game_file": dict(game.file)}


def _evaluations(sheets: Mapping[str, Sheet]) -> dict[str, Evaluation]:
    return {id: sheet.evaluation for id, sheet in sheets.items()}


def _side_effects(before: Evaluation, after: Evaluation) -> tuple[State, ...]:
    return *fallback_notes(before, after), *override_notes(before, after, before.checked.overrides)


def _opening_cost(game: Game) -> int:
    return 100 + len(game.prefilled) + len(game.tables) + len(game.rulings)
