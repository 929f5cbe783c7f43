"""What a wiki's keeper pastes: an iframe, an element for the script, or an address."""

import re
from html import escape
from urllib.parse import quote

from pyrules.files.links import site_address
from pyrules.sheet.sheet import Sheet
from pyrules.view.embed.models import Embedded, Way
from pyrules.view.embed.token import token
from pyrules.view.text.document import Block, Facts, Heading, Paragraph, Span, Table
from pyrules.view.text.formats import FORMATS
from pyrules.view.text.rulebook import words
from pyrules.view.text.sheet import link_back, sheet_document, value_facts

_HEIGHTS = {"sheet": 720, "card": 560, "roll": 380}
_LINE_HEIGHT, _CALCULATOR_FRAME, _TALLEST = 48, 248, 840


def snippet(sheet: Sheet, content: Embedded, way: Way, base: str) -> str:
    packed = token(content)
    address = f"{site_file(base, 'embed.html')}#{packed}"
    if way == "address":
        return address
    if way == "iframe":
        title = FORMATS["html"].text(_title(sheet, content))
        widest = "" if content["options"]["show"] == "sheet" else ";max-width:640px"
        size = f'width="100%" height="{_height(content)}" style="border:0{widest}"'
        return f'<iframe title="{title}" {size} loading="lazy" src="{address}"></iframe>'
    static = _flat(_static(sheet, content)) + link_back(site_address(base) + content["link"])
    if way == "mediawiki":
        return f'<div data-pyrules="{packed}">\n{FORMATS["wikitext"].write(static)}\n</div>'
    return f'<div data-pyrules="{packed}">\n{FORMATS["html"].write(static)}\n</div>\n{script(base)}'


def script(base: str) -> str:
    return f'<script defer src="{site_file(base, "embed.js")}"></script>'


def site_file(base: str, name: str) -> str:
    """The address of a file beside the site's page, ready for an attribute."""
    folder = re.sub(r"(?i)/[^/]*\.html?$", "", site_address(base).partition("?")[0]).rstrip("/")
    return escape(f"{quote(folder, safe='%/:@[]')}/{name}")


def _title(sheet: Sheet, content: Embedded) -> str:
    drawn = content["drawn"]
    if "calculator" in drawn:
        return drawn["calculator"]["why"]["label"]
    return drawn["roll"]["odds"]["label"] if "roll" in drawn else sheet.name or "Character sheet"


def _height(content: Embedded) -> int:
    """A guess at what a phone needs, for hosts that can't size a frame to its content."""
    calculator = content["drawn"].get("calculator")
    if roll := content["drawn"].get("roll"):
        named = len(roll["odds"].get("chances", ()))
        return min(_HEIGHTS["roll"] + named * _LINE_HEIGHT, _TALLEST)
    if not calculator:
        return _HEIGHTS[content["options"]["show"]]
    grids = content["drawn"]["view"]["grids"].values()
    lines = len(calculator["inputs"]) + len(calculator["tables"])
    lines += len(calculator["why"]["stages"]) + sum(len(grid["rows"]) + 2 for grid in grids)
    return min(_CALCULATOR_FRAME + lines * _LINE_HEIGHT, _TALLEST)


def _static(sheet: Sheet, content: Embedded) -> list[Block]:
    """What stays where scripts are off."""
    drawn, title = content["drawn"], Heading(1, _title(sheet, content))
    if "calculator" in drawn:
        why, inputs = drawn["calculator"]["why"], drawn["calculator"]["inputs"]
        working = [*words(why["formula"], linked=False), Span(" → "), Span(why["text"], "strong")]
        pairs = value_facts(sheet, [field["path"] for field in inputs]).pairs
        rows = [[Span(label), Span(text)] for label, text in pairs]
        return [title, Paragraph(working), *([Table(["With", "At"], rows)] if rows else [])]
    if "roll" in drawn:
        odds = drawn["roll"]["odds"]
        rows = [
            [Span(o["label"]), Span(f"{o['chance']:.1%}"), Span(f"{o['at_least']:.1%}")]
            for o in odds["outcomes"]
        ]
        facts = Facts([("Roll", odds["dice"]), ("Mean", odds["mean"])])
        named = [[Span(c["label"]), Span(c["percent"])] for c in odds.get("chances", ())]
        if named:
            return [title, facts, Table(["Outcome", "Chance"], named)]
        return [title, facts, Table(["Result", "Chance", "That or more"], rows)]
    return sheet_document(sheet, brief=content["options"]["show"] == "card")


def _flat(blocks: list[Block]) -> list[Block]:
    """Without headings: a wiki lists them in its contents, and edits the page by them."""
    return [Paragraph([Span(b.text, "strong")]) if isinstance(b, Heading) else b for b in blocks]
