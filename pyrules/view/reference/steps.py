"""What steps, warnings and modifiers do, in words."""

from collections.abc import Iterator, Mapping

from pyrules.formula.nodes import Constant, Elsewhere, Negative, Node
from pyrules.formula.printing import on_kind
from pyrules.formula.scope import Formula
from pyrules.game.definitions import (
    Append,
    Ask,
    Assign,
    Caution,
    Cell,
    Game,
    Give,
    Let,
    MoveStep,
    Operation,
    Perform,
    Remove,
    Rename,
    Say,
    in_words,
)
from pyrules.paths import parse_path
from pyrules.view.models.why import Piece
from pyrules.view.reference.clauses import clause, formula_words, node_words
from pyrules.view.reference.models import Clause

_OPERATIONS = {
    "set": "Sets to",
    "add": "Adds",
    "times": "Times",
    "min": "At least",
    "max": "At most",
    "replace": "Replaces it, bonuses included, with",
}


def operation_clause(
    game: Game, operation: Operation, amount: Formula, when: list[Piece]
) -> Clause:
    if operation in ("advantage", "disadvantage"):
        return clause("Gives", operation, when=when)
    return clause(_OPERATIONS[operation], formula_words(game, amount), when=when)


def amount_lost(change: Node) -> Node | None:
    """What a change takes away, if it plainly does."""
    match change:
        case Negative(loss):
            return loss
        case Constant(int(number), text) if number < 0:
            return Constant(-number, text.lstrip("-−"))
    return None


def step_clause(game: Game, step: MoveStep) -> Clause:
    when = formula_words(game, step.when)
    each = f", for each {game.tables[step.each.table].singular}" if step.each else ""
    actor = game.refers_to.get(step.on, game)
    other = actor.noun if step.on in game.refers_to else step.on

    def input_words(place: Node) -> list[Piece]:
        return node_words(game, Elsewhere(step.on, f"the {other}", place, ()) if step.on else place)

    match step.effect:
        case Assign(place, value, True) if loss := amount_lost(value.tree):
            lowered, amount = input_words(place), node_words(game, loss)
            return clause("Lowers", lowered, " by ", amount, each, when=when)
        case Assign(place, value, relative):
            change = "Raises" if isinstance(value.tree, Constant) else "Changes"
            lead, link = (change, " by ") if relative else ("Sets", " to ")
            return clause(
                lead, input_words(place), link, formula_words(game, value), each, when=when
            )
        case Append(name, values):
            table = game.tables[name]
            columns = _in_brackets(game, table.columns, values)
            return clause("Adds", f"one {table.singular}", *columns, each, when=when)
        case Perform(name, answers) if step.on:
            made = actor.cells.get(name) or actor.moves[name]
            path = name if name in actor.cells else f"move:{name}"
            move = Piece(
                text=made.about.label, path=path if actor is game else on_kind(step.on, path)
            )
            given = _given(game, actor, name, answers)
            verb = "rolls" if name in actor.cells else "makes the move"
            return clause(f"The {other} {verb}", [move], *given, each, when=when)
        case Perform(name, _) if name in game.cells:
            roll = Piece(text=game.cells[name].about.label, path=name)
            return clause("Rolls", [roll], each, when=when)
        case Perform(name, answers):
            move = Piece(text=game.moves[name].about.label, path=f"move:{name}")
            given = _given(game, game, name, answers)
            return clause("Makes the move", [move], *given, each, when=when)
        case Remove(row):
            what = f"this {game.tables[row.type.table].singular}"
            return clause(
                "Removes", what if row.text == "row" else formula_words(game, row), each, when=when
            )
        case Rename(value):
            return clause("Sets", "your name to ", formula_words(game, value), each, when=when)
        case Let(name, value):
            return clause("Works out", f"{in_words(name)}: ", formula_words(game, value))
        case Give(label, to, operation, amount) as given:
            effect = operation_clause(game, operation, amount, [])
            aim = f" on {_target(actor, to)}"
            parts: tuple[str | list[Piece], ...] = (
                f" ({effect['lead'].lower()} ",
                effect["pieces"],
                aim,
                *_duration_words(actor, given),
                ")",
            )
            lead = f"Gives the {other}" if step.on else "Gives you"
            return clause(lead, formula_words(game, label), *parts, each, when=when)
        case Ask(id, how_many):
            choice = Piece(text=game.choices[id].about.label, path=f"choice:{id}")
            number = (" (", formula_words(game, how_many), ")") if how_many else ()
            return clause("You choose", [choice], *number, each, when=when)
        case Say(message):
            return clause("Says", "“", formula_words(game, message), "”", each, when=when)


def _given(
    game: Game, actor: Game, move: str, answers: Mapping[str, Formula]
) -> Iterator[str | list[Piece]]:
    if answers:
        yield from _in_brackets(game, actor.moves[move].prompts, answers)


def _in_brackets(
    game: Game, fields: Mapping[str, Cell], values: Mapping[str, Formula]
) -> Iterator[str | list[Piece]]:
    """Each value after its field's label, unless the two read the same."""
    for index, (name, value) in enumerate(values.items()):
        label, words = fields[name].about.label, formula_words(game, value)
        yield "; " if index else " ("
        if "".join(piece["text"] for piece in words) != label:
            yield f"{label}: "
        yield words
    if values:
        yield ")"


def _target(game: Game, to: str) -> str:
    cell = game.cells.get(parse_path(to).key)
    return cell.about.label if cell else game.spec.get("tags", {}).get(to, in_words(to))


def _duration_words(game: Game, given: Give) -> list[str | list[Piece]]:
    if given.rounds:
        return [
            ", for ",
            formula_words(game, given.rounds),
            " round" if given.rounds.text == "1" else " rounds",
        ]
    if given.until in game.moves:
        return [f", until {game.moves[given.until].about.label}"]
    return [", for one roll"] if given.until else []


def warning_clause(game: Game, warning: Caution) -> Clause:
    return clause(
        "Warns",
        "“",
        formula_words(game, warning.message),
        "”",
        when=formula_words(game, warning.when),
    )
