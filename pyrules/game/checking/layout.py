"""Checking what is shown where, and supplying a layout for whatever has none."""

from collections import Counter
from collections.abc import Iterator, Mapping

from pyrules.errors import PyrulesError, quoted, require, under
from pyrules.formula.scope import Scope
from pyrules.game.checking.compiler import GameCompiler
from pyrules.game.definitions import Cell, Game, Input, Rows, Section
from pyrules.game.spec.layout import RowsSpec, SectionSpec
from pyrules.limits import MAX_REPEATS
from pyrules.paths import key_of, key_written, parse_path

_ABREAST = 3
_ENCOUNTER_MOVES = ("end_turn", "new_round", "end_fight")

Layouts = Mapping[str, tuple[Section, ...]]


def check_layouts(compiler: GameCompiler, game: Game) -> Layouts:
    """All four layouts of a game whose other parts are complete."""
    values = {*compiler.broken, *compiler.symbols}
    moves, known = _move_keys(compiler), showable_keys(compiler)
    written = compiler.spec.get("layout", {})
    layouts = {}
    for view, specs in {
        "build": written.get("build"),
        "play": written.get("play"),
        "card": written.get("card"),
        "party": written.get("party"),
    }.items():
        sections = []
        for index, spec in enumerate(specs or ()):
            sections.append(check_section(compiler, f"layout.{view}.{index}", spec, known))
        layouts[view] = tuple(sections)
        _check_size(compiler, view, layouts[view])
    for key, paths in compiler.spec.get("encounter", {}).items():
        for path in paths if isinstance(paths, list) else [str(paths)]:
            with compiler.at(f"encounter.{key}"):
                if key == "creature" and key_written(path) in values:
                    continue
                found = compiler.key_at(path, moves if key in _ENCOUNTER_MOVES else values)
                if key == "out" and compiler.symbol(found).type.kind != "flag":
                    raise PyrulesError(f"{quoted(path)} is not a flag.")
    layouts["build"] = layouts["build"] or _default_layout(game, building=True)
    layouts["play"] = layouts["play"] or _default_layout(game, building=False)
    for view in ("build", "play"):
        layouts[view] = _with_house_rules(game, layouts[view], moves=view == "play")
    layouts["card"] = layouts["card"] or layouts["play"]
    layouts["party"] = layouts["party"] or layouts["card"]
    return layouts


def showable_keys(compiler: GameCompiler) -> set[str]:
    values = (*compiler.broken, *compiler.symbols)
    return {*values, *_move_keys(compiler), *compiler.spec.get("grids", ())}


def _move_keys(compiler: GameCompiler) -> set[str]:
    parts = compiler.parts()
    return {key_of(table, name) for table, _, part in parts for name in part.get("moves", ())}


def shown_keys(sections: tuple[Section, ...]) -> Iterator[str]:
    for section in sections:
        for item in section.items:
            if isinstance(item, Rows):
                yield from (key_of(item.table, name) for name in ("name", *item.show, *item.more))
            else:
                yield parse_path(item).key


def _check_size(compiler: GameCompiler, view: str, sections: tuple[Section, ...]) -> None:
    """Limits how often a layout repeats an item, since the page has to draw every repeat."""
    repeats: Counter[str] = Counter()
    for item in (item for section in sections for item in section.items):
        if isinstance(item, Rows):
            repeats.update(
                [item.table, *(f"{item.table}.{name}" for name in item.show + item.more)]
            )
        else:
            repeats[item] += 1
    for key, count in repeats.most_common(1):
        if count > MAX_REPEATS:
            compiler.report(
                f"A layout can show {quoted(key)} {MAX_REPEATS} times.", f"layout.{view}"
            )


def check_section(compiler: GameCompiler, path: str, spec: SectionSpec, known: set[str]) -> Section:
    items: list[str | Rows] = []
    for index, item in enumerate(spec["show"]):
        key = f"{path}.show.{index}"
        compiler.spend(1)
        with compiler.at(key):
            if isinstance(item, dict):
                items.append(_rows(compiler, key, item))
            elif item in compiler.tables:
                items.append(Rows(key, item, tuple(compiler.names(item))[1:]))
            else:
                compiler.key_at(item, known)
                items.append(item)
    title, style = spec.get("title", ""), spec.get("style", "list")
    extras = spec.get("tab", ""), spec.get("note", ""), spec.get("wide", False)
    return Section(title, tuple(items), style, *extras)


def _rows(compiler: GameCompiler, key: str, spec: RowsSpec) -> Rows:
    table = spec["table"]
    with under("table"):
        require(table, compiler.tables, "table")
    show, more = tuple(spec.get("show", ())), tuple(spec.get("more", ()))
    columns = compiler.names(table)
    known = [*columns, *compiler.part(table).get("moves", ())]
    for name in (*show, *more):
        with compiler.within():
            require(name, known, f"column of {table} called")
    if "group_by" in spec:
        with compiler.within("group_by"):
            require(spec["group_by"], columns, f"column of {table} called")
    where = compiler.optional(spec, "where", Scope(compiler, table))
    return Rows(key, table, show, more, where, spec.get("group_by", ""), spec.get("empty", ""))


def _default_layout(game: Game, *, building: bool) -> tuple[Section, ...]:
    """A plain layout of a whole game. Play has the moves, and folds away what is seldom changed."""
    cells = {key: cell for key, cell in game.cells.items() if not cell.table}
    typed = tuple(key for key, cell in cells.items() if isinstance(cell.origin, Input))
    computed = tuple(key for key, cell in cells.items() if not isinstance(cell.origin, Input))
    if building:
        sections = [Section("Character", typed), Section("Values", (*computed, *game.grids))]
    else:
        moves = tuple(key for key in game.moves if not parse_path(key).table)
        values = tuple(k for k, c in cells.items() if _is_for_play(c) or c.type.kind != "text")
        sections = [Section("Moves", moves, "buttons"), Section("Values", values)]
    for name, table in game.tables.items():
        columns = [cell for cell in table.columns.values() if cell.name != "name"]
        first = [
            c for c in columns if (isinstance(c.origin, Input) if building else _is_for_play(c))
        ]
        show = [cell.name for cell in first or columns][: None if building else _ABREAST]
        more = tuple(cell.name for cell in columns if cell.name not in show)
        rows = Rows(name, name, (*show, *(() if building else table.moves)), more)
        sections.append(Section(table.about.label, (rows,)))
    return tuple(section for section in sections if section.items)


def _is_for_play(cell: Cell) -> bool:
    return (
        not isinstance(cell.origin, Input) or bool(cell.of) or cell.type.kind in ("flag", "choice")
    )


def _with_house_rules(
    game: Game, sections: tuple[Section, ...], *, moves: bool
) -> tuple[Section, ...]:
    """The layout, and a section for the house-ruled values and moves that it lacks."""
    shown = set(shown_keys(sections))
    added: dict[str, list[str]] = {}
    abouts = {key: cell.about for key, cell in game.cells.items()}
    abouts |= {key: move.about for key, move in game.moves.items() if moves}
    for key, about in abouts.items():
        if about.house_rule and key not in shown:
            table, _, name, _ = parse_path(key)
            added.setdefault(table, []).append(name)
    items: list[str | Rows] = [*added.pop("", ())]
    items += [Rows(f"house.{table}", table, tuple(names)) for table, names in added.items()]
    has_tabs = any(section.tab for section in sections)
    extra = Section("House rules", tuple(items), tab="House" if has_tabs else "")
    return (*sections, extra) if items else sections
