"""What goes into an embed."""

import re
from urllib.parse import quote

from pyrules.game.definitions import PLAIN_ROLL
from pyrules.paths import parse_path
from pyrules.schema import FORMAT
from pyrules.sheet.sheet import Sheet
from pyrules.view.embed.calculator import calculator_view, find_subject, narrow_character
from pyrules.view.embed.models import Drawn, Embedded, EmbedOptions, RollEmbedView
from pyrules.view.embed.trimming import SIDES, trim_views
from pyrules.view.glance import link_to
from pyrules.view.odds import report_on
from pyrules.view.reference.rolls import formulas_of
from pyrules.view.text.sheet import public


def make_embed(sheet: Sheet, options: EmbedOptions) -> tuple[Sheet, Embedded]:
    """The content of an embed, and the sheet as that carries it."""
    show, path = options["show"], options.get("path", "")
    sheet = Sheet(public(sheet.character, brief=show != "sheet"), sheet.game)
    if SIDES[show]:
        drawn = trim_views(sheet, layouts=SIDES[show])
        link = _fragment(sheet)
    else:
        sheet, drawn, path = _calculator(sheet, path) if show == "rule" else _roll(sheet, path)
        options = options | {"path": path}
        link = _rules_fragment(sheet, path)
    content = Embedded(
        format=FORMAT, options=options, character=sheet.character, link=link, drawn=drawn
    )
    return sheet, content


def _calculator(sheet: Sheet, name: str) -> tuple[Sheet, Drawn, str]:
    sheet, path = find_subject(sheet, name)
    sheet = Sheet(narrow_character(sheet, [parse_path(path).key]), sheet.game)
    view = calculator_view(sheet, path)
    paths = [path, *view["grids"], *(field["path"] for field in view["inputs"])]
    return sheet, trim_views(sheet, paths=paths, tables=view["tables"]) | {"calculator": view}, path


def _roll(sheet: Sheet, name: str) -> tuple[Sheet, Drawn, str]:
    game, key = sheet.game, parse_path(name).key
    known = key in game.cells or key in game.moves
    if not known and re.match(r"(?i)[\s({+−-]*(\d|d[\d%]|df\b|\w+\()", name):
        sheet = Sheet(narrow_character(sheet, []), game)
        odds = report_on(sheet.evaluation, {"dice": name})["odds"]
        return sheet, trim_views(sheet) | {"roll": RollEmbedView(odds=odds, dice=name)}, name
    view = RollEmbedView(odds=report_on(sheet.evaluation, {"path": name})["odds"], path=name)
    reading = game.rolls.get(key, PLAIN_ROLL)
    # A move, a follow-up or an outcome's steps may read or change anything.
    if key in game.cells and not (reading.follow_ups or reading.every_step()):
        texts = [outcome.text for outcome in reading.outcomes if outcome.text]
        read = [found for formula in formulas_of(reading) + texts for found in formula.reads]
        sheet = Sheet(narrow_character(sheet, [key, *read]) | {"name": sheet.name}, game)
    return sheet, trim_views(sheet, paths=[name]) | {"roll": view}, name


def _fragment(sheet: Sheet) -> str:
    """The token holds no site's address: whichever site draws it is the one to open."""
    return "#" + link_to(sheet, "file:///").partition("#")[2]


def _rules_fragment(sheet: Sheet, path: str) -> str:
    """A part of a character is no copy to take, so it leads to the rule, where the site has it."""
    character, key = sheet.character, parse_path(path).key
    if "game_file" in character or "campaign" in character:
        return f"{_fragment(sheet)}/rules"
    article = f"/{quote(key)}" if key in sheet.game.cells else ""
    article = f"/{quote(f'move:{key}')}" if key in sheet.game.moves else article
    return f"#/rules/{sheet.game.id}{article}"
