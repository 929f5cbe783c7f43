"""A game's reference as a file for a wiki. As HTML it is a page, whose rules can be tried."""

from pyrules.game.definitions import Game, Input
from pyrules.sheet.sheet import Sheet
from pyrules.view.embed.content import make_embed
from pyrules.view.embed.snippets import script
from pyrules.view.embed.token import token
from pyrules.view.reference.chapters import reference
from pyrules.view.text.formats import FORMATS, FormatName, Html
from pyrules.view.text.rulebook import rulebook_document

_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>
html {{ color-scheme: light dark; background: Canvas; font: 100%/1.55 Charter, Georgia, serif; }}
main {{ max-width: 44rem; margin: auto; padding: 0.5rem; overflow-wrap: break-word; }}
h2 {{ margin-top: 2em; border-bottom: 3px double; }}
h3 {{ margin-top: 2em; font: 600 0.8rem system-ui; text-transform: uppercase; }}
h4 {{ margin: 1.3em 0 0.2em; font-size: 1.15rem; }}
p, ul {{ margin-block: 0.4em; }}
ul {{ padding-inline-start: 1.2em; }}
table {{ border-collapse: collapse; font-size: 0.9rem; }}
th, td {{ padding: 0.2em 0.4em; border: 1px solid #8886; text-align: start; }}
summary {{ padding-block: 0.3em; cursor: pointer; }}
</style>
<main>
{body}
</main>
{script}
</html>"""


# Each carries its game, where that is not one of the site's.
MOST_CALCULATORS = 300


class _Page(Html):
    FIRST_LEVEL = 1


def rulebook_text(game: Game, format: FormatName, base: str = "") -> str:
    book = reference(game)
    if format != "html":
        return FORMATS[format].write(rulebook_document(book))
    loader = script(base) if base else ""
    body = _Page().write(rulebook_document(book, _calculators(game) if base else {}))
    return _PAGE.format(title=_Page().text(game.title), body=body, script=loader)


def _calculators(game: Game) -> dict[str, str]:
    blank = Sheet.new(game)
    tokens = {}
    rules = [key for key, cell in game.cells.items() if not isinstance(cell.origin, Input)]
    for key in rules[:MOST_CALCULATORS]:
        content = make_embed(blank, {"show": "rule", "path": key})[1]
        calculator = content["drawn"]["calculator"]
        if calculator["inputs"] or calculator["tables"]:
            tokens[key] = token(content)
    return tokens
