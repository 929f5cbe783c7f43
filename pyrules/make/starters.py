"""What "Add" writes: for each common thing, the least that works and shows on the sheet."""

from collections.abc import Callable
from typing import Any, NamedTuple

from pyrules.errors import PyrulesError
from pyrules.formula.scope import TARGET
from pyrules.game.checking.inputs import is_number
from pyrules.game.definitions import in_words
from pyrules.game.reading.scanning import Key
from pyrules.letters import id_for
from pyrules.make.candidates import candidates
from pyrules.make.captions import title_at
from pyrules.make.keywords import Keyword
from pyrules.make.random_tables import table_from_lines
from pyrules.make.source import children, table_at


class NewPart(NamedTuple):
    """What the designer asked for, and where."""

    data: dict[str, Any]
    key: Key
    """The key that the new thing will have."""
    name: str
    lines: list[str]

    def names_that_fit(self, keyword: str, lacking: str) -> list[str]:
        """The names that the new thing's `keyword` could hold."""
        if found := candidates(self.data, (*self.key, keyword)):
            return [option["id"] for option in found]
        raise PyrulesError(f"The game has no {lacking} yet. Add one first.")

    def by_id(self) -> dict[str, str]:
        named: dict[str, str] = {}
        for line in self.lines:
            named[id_for(line, named)] = line
        return named


class Starter(NamedTuple):
    label: str
    value: Any | Callable[[NewPart], Any]
    layout: str = ""
    """The layout that it is put in."""
    lines: str = ""
    """What else it asks for, one to a line."""

    @property
    def is_typed(self) -> bool:
        """Whether the designer types the whole of it, in a list of plain values."""
        return not callable(self.value) and not isinstance(self.value, dict)

    def value_for(self, part: NewPart) -> Any:
        return self.value(part) if callable(self.value) else self.value


def _choice(part: NewPart) -> dict[str, Any]:
    return {"choices": part.by_id() or {"first": "First", "second": "Second"}}


def _options(part: NewPart) -> dict[str, Any]:
    return {"options": {id: {"label": words} for id, words in _choice(part)["choices"].items()}}


def _table(part: NewPart, entries: str) -> dict[str, Any]:
    rows = {id: {} if in_words(id) == name else {"name": name} for id, name in part.by_id().items()}
    return {"singular": "item"} | ({entries: rows} if rows else {})


def _numbers(part: NewPart) -> dict[str, dict[str, Any]]:
    """The inputs that creation is likeliest to be about: numbers that are no meters."""
    specs = {
        name: table_at(part.data, "inputs", name) for name in part.names_that_fit("spend", "number")
    }
    return dict([each for each in specs.items() if "of" not in each[1]][:6] or specs.items())


def _spend_task(part: NewPart) -> dict[str, Any]:
    numbers = _numbers(part)
    starts = (spec.get("default", 0) for spec in numbers.values())
    points = sum(start + 1 for start in starts if isinstance(start, int))
    return {"spend": list(numbers), "points": points}


def _assign_task(part: NewPart) -> dict[str, Any]:
    names = list(_numbers(part))
    return {"assign": names, "values": [2, 1][: len(names)]}


def _pick_task(part: NewPart) -> dict[str, Any]:
    tables = part.names_that_fit("pick", "catalog")
    catalogs = [name for name in tables if table_at(part.data, "tables", name, "catalog")]
    key = ("tables", (catalogs or tables)[0])
    return {"label": title_at(key, table_at(part.data, *key)), "pick": key[1]}


def _ask_task(part: NewPart) -> dict[str, Any]:
    """A task that asks for the name or, if a step does that already, an empty task."""
    steps = table_at(part.data, "creation").values()
    asked = [
        task.get("ask")
        for step in steps
        for task in map(children, table_at(step, "tasks").values())
    ]
    if not any(each == "name" or "name" in children(each).values() for each in asked):
        return {"ask": ["name"]}
    return {"ask": ["notes"]} if part.key[-2] == "tasks" else {"show": []}


def _change(part: NewPart) -> dict[str, Any]:
    """The step lowers a meter if the game has one, since that is what most steps do."""
    specs = {
        name: table_at(part.data, "inputs", name) for name in part.names_that_fit("set", "number")
    }
    ranked = sorted(specs, key=lambda name: (not is_number(specs[name]), "of" not in specs[name]))
    return {"set": ranked[0], "by": -1}


def _grid(part: NewPart) -> dict[str, Any]:
    numbers = [
        name for name, spec in table_at(part.data, "inputs").items() if is_number(children(spec))
    ]
    if len(numbers) < 2:
        raise PyrulesError("A grid charts a formula across two numbers. Add those first.")
    rows, columns = (
        {"input": name, "values": [table_at(part.data, "inputs", name).get("default", 0)]}
        for name in numbers[:2]
    )
    return {"formula": " + ".join(numbers[:2]), "rows": rows, "columns": columns}


def _choose_step(part: NewPart) -> dict[str, Any]:
    """A step that offers a choice. It avoids those with `ask`, which may need a granting row."""
    ids = part.names_that_fit("choose", "choice")
    for id in ids:
        if "ask" not in table_at(part.data, "choices", id):
            return {"choose": id}
    return {"choose": ids[0]}


def _on_another(part: NewPart) -> dict[str, Any]:
    """A step in which a sheet that this one refers to, or else the target, makes a move."""
    kinds = map(str, table_at(part.data, "refers_to").values())
    sheets = {kind: table_at(part.data, "kinds", kind) for kind in kinds} | {TARGET: part.data}
    for on, sheet in sheets.items():
        for id, move in table_at(sheet, "moves").items():
            prompts = {name: children(each) for name, each in table_at(move, "prompts").items()}
            is_own = on == TARGET and part.key[:2] == ("moves", id)
            if not is_own and all(map(is_number, prompts.values())):
                values = {name: each.get("default", 1) for name, each in prompts.items()}
                return {"on": on, "move": id} | ({"values": values} if values else {})
    raise PyrulesError("The game has no move that another sheet could make yet. Add one first.")


def _bonus(part: NewPart) -> dict[str, Any]:
    targets = part._replace(key=(*part.key, "modifier")).names_that_fit("to", "roll")
    rolls = [name for name in targets if "outcomes" in table_at(part.data, "rules", name)]
    to = next(each for each in (*table_at(part.data, "tags"), *rolls, *targets))
    return {"modifier": {"label": "A bonus", "to": to, "add": 1, "until": "roll"}}


def _granted_modifier(part: NewPart) -> dict[str, Any]:
    names = part.names_that_fit("to", "number")
    numbers = (name for name in names if name in table_at(part.data, "inputs"))
    return {"to": next(numbers, names[0]), "add": 1}


def _granted_entry(part: NewPart) -> dict[str, Any]:
    """An entry that grants nothing itself, so that no circle comes of it."""
    for table, spec in table_at(part.data, "tables").items():
        for id, entry in table_at(spec, "catalog").items():
            if not table_at(entry, "grants") and ("tables", table, "catalog", id) != part.key[:4]:
                return {"entry": f"{table}.{id}"}
    return {"entry": part.names_that_fit("entry", "other entry")[0]}


def _grantable_choice(part: NewPart) -> str:
    """A grant can ask only for what can be taken back, and an entry asks for each choice once."""
    ids = part.names_that_fit("choose", "choice")
    asked = [children(each).get("choose") for each in table_at(part.data, *part.key[:-1]).values()]
    specs = {id: table_at(part.data, "choices", id) for id in ids if id not in asked}
    return next((id for id, each in specs.items() if not {"ask", "steps"} & each.keys()), ids[0])


_OUTCOMES = [{"id": "success", "when": "roll >= 7", "success": True}, {"id": "failure"}]
_INPUTS = [
    Starter("Number", {"default": 0}, "build"),
    Starter("Choice", _choice, "build", "Its options"),
    Starter("Meter", {"min": 0, "of": 6, "meter": "pips"}, "play"),
    Starter("Checkbox", {"type": "flag"}, "build"),
    Starter("Text", {"type": "text"}, "build"),
]

# The keys are models in `pyrules.game.spec`. Any other starts with what its schema requires.
STARTERS = {
    "InputSpec": _INPUTS,
    "PromptSpec": [starter for starter in _INPUTS if starter.label != "Meter"],
    "RuleSpec": [
        Starter("Formula", {"formula": 0}, "build"),
        Starter("Roll", {"formula": "2d6", "outcomes": _OUTCOMES}, "play"),
    ],
    "TableSpec": [
        Starter("Table", lambda part: _table(part, "rows"), "build", "Rows that everyone has"),
        Starter("Catalog", lambda part: _table(part, "catalog"), "build", "What there is to pick"),
    ],
    "CatalogEntrySpec": [Starter("Entry", {})],
    "GrantSpec": [
        Starter("Bonus", ""),
        Starter("Modifier", _granted_modifier),
        Starter("Another entry", _granted_entry),
        Starter("Choice", lambda part: {"choose": _grantable_choice(part)}),
    ],
    "MoveSpec": [
        Starter("Move", {"steps": []}, "play"),
        Starter(
            "Random table",
            lambda part: table_from_lines(part.lines or ["One thing", "Another thing"]),
            "play",
            "Its results, with totals if you like, as in “2-6: Rain”",
        ),
    ],
    "LadderSpec": [
        Starter(
            "Ladder", {"measure": 0, "stages": [{"id": "low"}, {"id": "high", "reach": 1}]}, "play"
        )
    ],
    "RulingSpec": [
        Starter("Ruling", {"choices": {"no": {"label": "No"}, "yes": {"label": "Yes"}}})
    ],
    "ModifierSpec": [Starter("Modifier", {"to": [], "add": 1})],
    "OutcomeSpec": [Starter("Outcome", {"when": False})],
    "FollowUpSpec": [
        Starter("Reroll", {"reroll": {"roll": True}}),
        Starter("Boost", {"add": {"roll": 1}}),
    ],
    "CaseSpec": [Starter("Case", {"when": False, "formula": 0})],
    "StageSpec": [Starter("Stage", {"reach": 99})],
    "StepSpec": [
        Starter("Change a value", _change),
        Starter("Say something", {"say": "Done."}),
        Starter("Give a bonus", _bonus),
        Starter("Add a row", lambda part: {"add": part.names_that_fit("add", "table")[0]}),
        Starter("Ask for a choice", _choose_step),
        Starter("Have another sheet move", _on_another),
    ],
    "ChoiceSpec": [
        Starter("Options", _options, lines="What there is to choose"),
        Starter("Pick from a catalog", lambda part: {"pick": _pick_task(part)["pick"]}),
        Starter("Raise a number", lambda part: {"spend": list(_numbers(part))}),
    ],
    "WarningSpec": [Starter("Warning", {"when": False, "message": "Something is unusual"})],
    "CreationStepSpec": [Starter("Creation step", lambda part: {"tasks": [_ask_task(part)]})],
    "TaskSpec": [
        Starter("Spend points", _spend_task),
        Starter("Assign values", _assign_task),
        Starter("Pick from a catalog", _pick_task),
        Starter("Fill in", _ask_task),
    ],
    "GridSpec": [Starter("Grid", _grid, "build")],
    "SectionSpec": [Starter("Section", {"show": []})],
}
_EMPTY: dict[str, Any] = {"map": {}, "list": [], "formula": 0, "number": 0, "flag": True}


def starters_for(keyword: Keyword) -> list[Starter]:
    return STARTERS.get(keyword.model) or [Starter("", least_value(keyword))]


def least_value(keyword: Keyword) -> Any:
    """A value with only what the schema requires."""
    if keyword.kind == "record":
        return {key: least_value(keyword.child(key)) for key in keyword.required}
    return keyword.options[0] if keyword.options else _EMPTY.get(keyword.kind, "")
