"""The snippets that release 0.2.0 made, which stay in wikis, are worked out to the same values."""

import json
import re
from pathlib import Path

import pytest

from pyrules import Sheet
from pyrules.bridge import handle
from pyrules.files.packing import unpack
from tests.files.test_format_2 import CORRECTED, assert_values

KEPT = Path(__file__).parents[1] / "fixtures" / "format-2"
RECORDED = json.loads((KEPT / "values.json").read_bytes())
RECORDED["own-game"]["values"] |= CORRECTED["barges-played"]


@pytest.mark.parametrize("name", sorted(path.stem for path in KEPT.glob("*.txt")))
def test_a_snippet_is_drawn_again_with_the_same_values(name):
    text = (KEPT / f"{name}.txt").read_text("utf-8")
    content = unpack(re.search(r'(?:data-pyrules="|embed.html#)(\w+)', text)[1])
    assert content["options"] == RECORDED[name]["options"]
    assert_values(Sheet(content["character"]), RECORDED[name]["values"])

    request = {key: content[key] for key in ("character", "options")}
    reply = json.loads(handle(json.dumps({"op": "wiki.redraw", "request": request})))
    assert "problems" not in reply
    assert reply["ok"]["options"] == content["options"]
    assert_values(Sheet(reply["ok"]["character"]), RECORDED[name]["values"])
