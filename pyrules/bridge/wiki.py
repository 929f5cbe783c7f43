"""Text forms and embeds."""

from typing_extensions import TypedDict

from pyrules.bridge import operation
from pyrules.bridge.sheet import WhyRequest
from pyrules.bridge.view_cache import sheet_of
from pyrules.schema import closed
from pyrules.sheet.character import Character
from pyrules.view.embed.calculator import calculator_view
from pyrules.view.embed.content import make_embed
from pyrules.view.embed.models import CalculatorView, Embedded, EmbedOptions, Way
from pyrules.view.embed.snippets import site_file, snippet
from pyrules.view.embed.token import token
from pyrules.view.text.formats import FormatName
from pyrules.view.text.sheet import sheet_text


@closed
class TextRequest(TypedDict):
    character: Character
    format: FormatName
    brief: bool
    base: str
    """Empty for no link back."""


@closed
class RedrawRequest(TypedDict):
    character: Character
    options: EmbedOptions


@closed
class SnippetRequest(RedrawRequest):
    way: Way
    base: str


class Snippet(TypedDict):
    text: str
    token: str
    script: str
    """The address of embed.js."""


@operation
def text(request: TextRequest) -> str:
    sheet = sheet_of(request["character"])
    return sheet_text(sheet, request["format"], request["base"], brief=request["brief"])


@operation
def embed(request: SnippetRequest) -> Snippet:
    sheet, made = make_embed(sheet_of(request["character"]), request["options"])
    return Snippet(
        text=snippet(sheet, made, request["way"], request["base"]),
        token=token(made),
        script=site_file(request["base"], "embed.js"),
    )


@operation
def redraw(request: RedrawRequest) -> Embedded:
    return make_embed(sheet_of(request["character"]), request["options"])[1]


@operation
def calculator(request: WhyRequest) -> CalculatorView:
    return calculator_view(sheet_of(request["character"]), request["path"])
