import json

import pytest

from pyrules.errors import printable

OBEYED = "A\x9b2J\u202eB"
GAME = """
format = 2
id = "loud"
title = "{0}"
inputs.motto = {{ label = "{0}", type = "text" }}
rules.swing = {{ label = "{0}", note = "{0}", formula = "1d6" }}
creation.one = {{ label = "{0}", tasks = [{{ ask = ["motto"] }}] }}
""".format(r"A\u009b2J\u202eB")


@pytest.mark.parametrize(
    "command",
    [
        "new GAME",
        "new GAME --random",
        "check GAME",
        *(f"rulebook GAME --format {form}" for form in ("markdown", "wikitext", "html")),
        *(f"sheet FILE --format {form}" for form in ("terminal", "html", "bbcode", "discord")),
        "sheet FILE --json",
        "explain FILE swing",
        "odds FILE --roll swing",
        "roll FILE --roll swing",
        "embed FILE --base https://example.org/",
    ],
)
def test_no_command_prints_what_a_terminal_would_obey(cli, tmp_path, command):
    files = {"GAME": tmp_path / "loud.toml", "FILE": tmp_path / "a.json"}
    files["GAME"].write_text(GAME)
    character = json.loads(cli("new", files["GAME"]).out)
    assert character["game_file"]["title"] == OBEYED
    files["FILE"].write_text(json.dumps(character | {"name": OBEYED}))
    code, out, err = cli(*(files.get(word, word) for word in command.split()))
    assert (code, printable(out + err)) == (0, out + err)
