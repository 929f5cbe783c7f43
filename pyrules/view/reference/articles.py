"""Each kind of definition, in words."""

from collections.abc import Iterable, Iterator

from pyrules.game.definitions import (
    About,
    Caution,
    Cell,
    Game,
    Input,
    Ladder,
    Modifier,
    Move,
    Rule,
)
from pyrules.sheet.sheet import Sheet
from pyrules.sheet.values.wording import value_text
from pyrules.view.game import non_empty
from pyrules.view.models.why import Piece
from pyrules.view.reference.clauses import clause, formula_words, last_resort
from pyrules.view.reference.models import Article, ArticleKind, Clause, Figures
from pyrules.view.reference.rolls import roll_clauses, table_clauses
from pyrules.view.reference.steps import operation_clause, step_clause, warning_clause
from pyrules.view.sheet import grid_view
from pyrules.view.why import citation

_TIES = {"win": "You win them", "lose": "You lose them"}
_TYPES = {"flag": "Yes or no", "text": "Any text", "dice": "Dice"}


def article(
    game: Game, id: str, kind: ArticleKind, about: About, clauses: Iterable[Clause] = ()
) -> Article:
    made = Article(id=id, kind=kind, label=about.label, note=about.note, clauses=list(clauses))
    usual = game.spec.get("chapters", {}).get(about.chapter, {"source": ""}).get("source")
    source = citation(game, about) if about.source != usual else None
    made.update(non_empty(source=source, house_rule=about.house_rule))
    return made


def mentions(game: Game, keys: Iterable[str]) -> list[Piece]:
    """Values by their full names, with commas between."""
    found: list[Piece] = []
    for key in keys:
        cell = game.aim(key)
        path = key if key in game.cells else f"move:{key}"
        table = f" ({game.tables[cell.table].singular})" if cell.table else ""
        found += [Piece(text=", "), Piece(text=cell.about.label + table, path=path)]
    return found[1:]


def value_article(game: Game, cell: Cell) -> Article:
    kind: ArticleKind
    match cell.origin:
        case Input() as field:
            kind, clauses = "input", [clause("", _accepts(game, field))]
        case Rule() as rule:
            kind, clauses = "rule", list(case_clauses(game, rule))
        case Ladder() as ladder:
            kind, clauses = "ladder", list(_stages(game, ladder))
    for lead, bound in (("At least", cell.low), ("At most", cell.high), ("Out of", cell.of)):
        if bound:
            clauses.append(clause(lead, formula_words(game, bound)))
    clauses += roll_clauses(game, game.rolls[cell.key]) if cell.key in game.rolls else []
    for modifier in cell.modifiers:
        link = Piece(text=modifier.about.label, path=f"modifier:{modifier.id}")
        clauses.append(clause("Modified by", [link]))
    if cell.ties in _TIES:
        clauses.append(clause("Ties", _TIES[cell.ties]))
    return article(game, cell.key, kind, cell.about, clauses)


def modifier_article(game: Game, modifier: Modifier, targets: list[str]) -> Article:
    clauses = [
        operation_clause(
            game, modifier.operation, modifier.amount, formula_words(game, modifier.when)
        ),
        clause("To", mentions(game, targets)),
    ]
    if modifier.each:
        clauses.append(clause("Once", f"for each {game.tables[modifier.each.table].singular}"))
    if modifier.kind:
        stacking = ". Of one kind, only the best bonus and the worst penalty count."
        clauses.append(clause("Kind", formula_words(game, modifier.kind), stacking))
    return article(game, f"modifier:{modifier.id}", "modifier", modifier.about, clauses)


def move_article(game: Game, key: str, move: Move) -> Article:
    reading = move.reading
    if reading.is_table:
        read = list(table_clauses(game, key, move))
    else:
        # What it borrows is told under the rule that it rolls.
        read = [] if move.borrows else list(roll_clauses(game, reading._replace(against=None)))
    clauses = [
        clause("Asks for", ", ".join(prompt.about.label for prompt in move.prompts.values())),
        *(step_clause(game, step) for step in move.price),
        clause("Rolls", formula_words(game, move.roll)),
        clause("Against", formula_words(game, move.against)),
        *read,
        *(step_clause(game, step) for step in move.steps),
        *(warning_clause(game, warning) for warning in move.warnings),
    ]
    kind: ArticleKind = "table" if reading.is_table else "move"
    said = (each for each in clauses if each["pieces"] or each in read)
    return article(game, f"move:{key}", kind, move.about, said)


def warning_article(game: Game, id: str, warnings: Iterable[Caution]) -> Article:
    clauses = (warning_clause(game, warning) for warning in warnings)
    return article(game, f"warning:{id}", "warning", About("Warnings"), clauses)


def ruling_article(game: Game, name: str) -> Article:
    ruling = game.rulings[name]
    choices = (
        clause(f"{label} (default)" if id == ruling.default else label, ruling.notes[id])
        for id, label in ruling.type.options.items()
    )
    return article(game, f"ruling:{name}", "ruling", ruling.about, choices)


def grid_article(blank: Sheet, name: str) -> Article:
    game, grid = blank.game, blank.game.grids[name]
    view = grid_view(blank.evaluation, grid)
    made = article(
        game,
        f"grid:{name}",
        "grid",
        grid.about,
        [clause("Shows", formula_words(game, grid.formula))],
    )
    first, *others = view["columns"]
    made["figures"] = Figures(
        head=[view["row_title"], f"{view['column_title']}: {first}", *others],
        rows=[
            [title, *(cell["text"] for cell in row)]
            for title, row in zip(view["rows"], view["cells"], strict=True)
        ],
        strong=[[at for at, c in enumerate(row, 1) if c["emphasized"]] for row in view["cells"]],
    )
    return made


def _accepts(game: Game, field: Input) -> str:
    type = field.type
    if type.kind == "number":
        words = "A number" if field.fractions else "A whole number"
        words += "" if field.low is None else f" from {value_text(field.low, type)}"
        words += "" if field.high is None else f" up to {value_text(field.high, type)}"
    elif type.kind == "row":
        words = f"One of your {game.tables[type.table].about.label}"
        words += f", or “{field.none}”" if field.none else ""
    else:
        words = _TYPES.get(type.kind) or f"One of: {', '.join(type.options.values())}"
    if field.default and type.kind in ("number", "dice"):
        words += f"; {value_text(field.default, type)} unless you change it"
        words += ", and unknown if you empty it" if field.clearable else ""
    return words


def case_clauses(game: Game, rule: Rule) -> Iterator[Clause]:
    for number, case in enumerate(rule.cases, 1):
        unlabelled = f"Case {number}" if case.when else "Otherwise"
        lead = (case.label or unlabelled) if rule.cases[1:] else ""
        words, when = formula_words(game, case.formula), formula_words(game, case.when)
        if case.label and number > 1 and not when:
            yield last_resort(lead, words)
        else:
            yield clause(lead, words, when=when)


def _stages(game: Game, ladder: Ladder) -> Iterator[Clause]:
    yield clause(
        "Measures", formula_words(game, ladder.measure), when=formula_words(game, ladder.when)
    )
    for stage in ladder.stages:
        start = ("above " if stage.exceed else "from ") if stage.threshold else "to begin with"
        yield clause(stage.label, start, formula_words(game, stage.threshold))
