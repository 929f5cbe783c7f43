"""The engine and the page work for any game, so neither names one of those that ship."""

import re
from pathlib import Path

from pyrules.game.registry import shipped_ids

ROOT = Path(__file__).parent.parent
# The page's unit tests open stored fixtures of real games, and `model/` is a test too.
NOT_SOURCE = re.compile(r"^pyrules/games/|^web/(node_modules|generated|store/model)/|\.test\.ts$")


def test_no_source_file_names_a_shipped_game():
    name = re.compile("|".join(id.replace("-", ".{1,3}") for id in shipped_ids()), re.IGNORECASE)
    paths = [*ROOT.glob("pyrules/**/*.py"), *ROOT.glob("web/**/*.ts"), *ROOT.glob("web/**/*.tsx")]
    files = [path.relative_to(ROOT).as_posix() for path in paths]
    source = [file for file in files if not NOT_SOURCE.search(file)]
    assert len(source) > 100
    assert [file for file in source if name.search((ROOT / file).read_text("utf-8"))] == []
