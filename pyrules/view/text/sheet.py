"""A character as a document, following the game's own layouts."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, cast

from pyrules.formula.values import LETTERS_PER_STEP, Needs, Row
from pyrules.game.definitions import Game, Rows, Section
from pyrules.paths import key_of, parse_path
from pyrules.sheet.bonus import TRAY
from pyrules.sheet.changes import ABSENT, put
from pyrules.sheet.character import Character, house_rules_of
from pyrules.sheet.choices.asked import waiting_choices
from pyrules.sheet.choices.levels import levels_of
from pyrules.sheet.meters import text_with_maximum
from pyrules.sheet.references import with_held
from pyrules.sheet.sheet import Sheet
from pyrules.sheet.values.evaluation import Evaluation
from pyrules.sheet.values.wording import label_of, own_modifier_text
from pyrules.sheet.values.work import charge, one_job
from pyrules.view.other_sheets import other_sheet_lines
from pyrules.view.row_groups import row_groups
from pyrules.view.text.document import Block, Facts, Heading, Paragraph, Span, Table, plain

# Formats and links are imported where they are used, since a sheet in a terminal needs neither.
if TYPE_CHECKING:
    from pyrules.view.text.formats import FormatName


def public(character: Character, *, brief: bool) -> Character:
    """A copy for strangers: tied to no library or turn, and with notes only where shown."""
    if TRAY in character.get("modifiers", {}):
        character = put(character, ["modifiers", TRAY], ABSENT)
    copy = character.copy()
    copy.pop("id", None)
    copy.pop("saved", None)
    copy.pop("lineage", None)
    copy.pop("portrait", None)
    copy.pop("last_roll", None)
    if brief:
        copy.pop("notes", None)
        copy.pop("counters", None)
    for kind, held in character.get("sheets", {}).items():
        copy = with_held(copy, kind, public(cast(Character, held), brief=True))
    return copy


def sheet_text(sheet: Sheet, format: "FormatName", base: str = "", *, brief: bool = False) -> str:
    from pyrules.view.text.formats import FORMATS

    brief = brief or format == "discord"
    return FORMATS[format].write(linked_document(sheet, base, brief=brief))


def linked_document(sheet: Sheet, base: str, *, brief: bool) -> list[Block]:
    """Given a site's address, it ends with a link that opens a copy there."""
    link = ""
    if base:
        from pyrules.view.glance import link_to

        link = link_to(Sheet(public(sheet.character, brief=brief), sheet.game), base)
    return sheet_document(sheet, brief=brief) + link_back(link)


@one_job()
def sheet_document(sheet: Sheet, *, brief: bool = False) -> list[Block]:
    """All of a sheet or, if `brief`, its stat block."""
    character, game = sheet.character, sheet.game
    campaign = character.get("campaign")
    blocks: list[Block] = [Heading(1, sheet.name.strip() or "Unnamed")]
    blocks += plain(game.title + (f" · {campaign['name']}" if campaign else ""), "soft")
    states = (state.text for state in sheet.states() if state.severity != "calm")
    blocks += plain(" · ".join(states), "strong")
    if waiting := [] if brief else waiting_choices(sheet.evaluation):
        blocks += plain(f"To choose: {' · '.join(asked.label for asked in waiting)}", "strong")
    for section in game.layouts["card"] if brief else _all_sections(game):
        blocks += _with_title(section.title, list(_section(sheet, section)))
    for title, line in other_sheet_lines(sheet.evaluation):
        blocks += [Heading(2, title), *plain(line)]
    if not brief:
        blocks += _own(sheet)
    return blocks


def link_back(link: str) -> list[Block]:
    return [Paragraph([Span("Open in pyrules", link=link)])] if link else []


def value_facts(sheet: Sheet, paths: list[str]) -> Facts:
    evaluation = sheet.evaluation
    found = (
        (label_of(path, evaluation.checked), _text(evaluation, path, row))
        for path in paths
        if not (row := parse_path(path).row) or row in evaluation.checked.all_rows
    )
    return Facts([(label, text) for label, text in found if text])


def _all_sections(game: Game) -> list[Section]:
    """The head of Play, all of Build, then what only Play has; each value once."""
    play = game.layouts["play"]
    head = [section for section in play if not section.title and not section.tab]
    ordered = [*head, *game.layouts["build"], *(s for s in play if s not in head)]
    columns: dict[str, list[str]] = {}
    for item in (item for section in ordered for item in section.items):
        if isinstance(item, Rows):
            columns.setdefault(item.table, []).extend(item.show)
    seen: set[str] = set()
    sections: dict[str, Section] = {}
    title = ""
    for section in ordered:
        only_in_play = section not in head and section not in game.layouts["build"]
        title = "In play" if only_in_play else section.title or title
        items: list[str | Rows] = []
        for item in section.items:
            name = item.table if isinstance(item, Rows) else item
            if name not in seen:
                items.append(
                    item._replace(show=tuple(columns[name])) if isinstance(item, Rows) else item
                )
            if not (isinstance(item, Rows) and item.where):
                seen.add(name)
        earlier = sections[title].items if title in sections else ()
        sections[title] = Section(title, (*earlier, *items))
    return list(sections.values())


def _with_title(title: str, blocks: list[Block]) -> list[Block]:
    return [Heading(2, title), *blocks] if title and blocks else blocks


def _section(sheet: Sheet, section: Section) -> Iterator[Block]:
    paths = [
        i for i in section.items if isinstance(i, str) and parse_path(i).key in sheet.game.cells
    ]
    if (facts := value_facts(sheet, paths)).pairs:
        yield facts
    for item in section.items:
        if isinstance(item, Rows):
            yield from _rows(sheet, item)


def _rows(sheet: Sheet, item: Rows) -> Iterator[Block]:
    evaluation, game = sheet.evaluation, sheet.game
    columns = list(dict.fromkeys(filter(None, (_column(game, item.table, n) for n in item.show))))
    if item.group_by and item.group_by not in columns:
        columns.insert(0, item.group_by)
    by_id = {row.id: row for row in evaluation.rows(item.table)}
    found = [by_id[id] for group in row_groups(evaluation, item) for id in group["rows"]]
    table = game.tables[item.table]
    rows = [
        [
            evaluation.checked.name_of(row),
            *[_text(evaluation, f"{row}.{name}", row) for name in columns],
        ]
        for row in found
    ]
    if not rows:
        return
    if len(columns) == 1:
        yield Facts([(name, text) for name, text in rows])
        return
    labels = (table.columns[column].about.label for column in columns)
    titles = [table.singular[:1].upper() + table.singular[1:], *labels]
    # A column that is empty, or repeats another, is left out.
    kept = [column for column in dict.fromkeys(zip(titles, *rows, strict=True)) if any(column[1:])]
    head, *body = zip(*kept, strict=True)
    yield Table(head, [[Span(text) for text in row] for row in body])


def _column(game: Game, table: str, name: str) -> str:
    """The column that a layout names: itself, or the one that a move rolls."""
    move = game.moves.get(key_of(table, name))
    if move:
        name = move.roll.text if move.roll else ""
    return name if name in game.tables[table].columns else ""


def _text(evaluation: Evaluation, path: str, row: Row) -> str:
    """A value as the sheet shows it; empty where the sheet hides it."""
    cell, local = evaluation.checked.cell(path), {"row": row} if row else {}
    if cell.shown and evaluation.attempt(cell.shown, local) is False:
        return ""
    value = evaluation.result(path)[0]
    if row and (value is False or isinstance(value, Needs)):
        return "" if value is False or value.path == path else "?"
    text = text_with_maximum(evaluation, path)
    charge(len(text) // LETTERS_PER_STEP)
    return f"{text} (overridden)" if path in evaluation.checked.overrides else text


def _own(sheet: Sheet) -> Iterator[Block]:
    """What the player and the table have added to the game."""
    character, game, checked = sheet.character, sheet.game, sheet.evaluation.checked
    evaluation = sheet.evaluation
    facts = {
        "Levels and choices": [
            (f"{checked.name_of(row)} {level.number or ''}".strip(), level.text)
            for row in filter(evaluation.has, checked.picks)
            for level in levels_of(evaluation, row)
        ],
        "Counters": [
            (c["label"], f"{c['value']}/{c['max']}" if "max" in c else str(c["value"]))
            for c in character.get("counters", {}).values()
        ],
        "Modifiers": [
            (modifier["label"] or "Modifier", own_modifier_text(modifier, checked))
            for modifier in character.get("modifiers", {}).values()
            if modifier.get("on", True)
        ],
        "Rulings changed": [
            (ruling.about.label, ruling.type.options[checked.rulings[name]])
            for name, ruling in game.rulings.items()
            if checked.rulings[name] != ruling.default
        ],
    }
    for title, pairs in facts.items():
        yield from _with_title(title, [Facts(pairs)] if pairs else [])
    house_rules = house_rules_of(character).values()
    yield from _with_title("House rules", plain(" · ".join(rule["label"] for rule in house_rules)))
    yield from _with_title("Notes", plain(character.get("notes", "")))
