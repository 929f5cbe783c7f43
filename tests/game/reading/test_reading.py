"""Game files as people save them, and the schema that editors check them by."""

import tomllib
from pathlib import Path

import pytest
from jsonschema import Draft7Validator

import pyrules
from pyrules import PyrulesError, load_game
from pyrules.game.json_schema import game_schema
from pyrules.game.reading.files import decode_files, game_from
from tests.game.making import EXAMPLES, HEAD, fate_text, game, problems

SHIPPED = sorted(Path(pyrules.__file__).with_name("games").glob("*/*.toml"))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, encoding, newline):
    text = fate_text().replace("Juno", "Jūno")
    (tmp_path / "game.toml").write_text(text, encoding=encoding, newline=newline)
    assert load_game(tmp_path).spec == game_from({"game.toml": text}).spec


def test_a_file_in_a_code_page_is_refused_by_name():
    with pytest.raises(PyrulesError, match=r"a\.toml: This is not Unicode text"):
        decode_files({"a.toml": "title = 'Épée'".encode("cp1252")})


def test_a_quoted_format_reads_like_a_bare_one():
    assert game_from({"game.toml": HEAD.replace("1", '"1"')}).spec == game("").spec


def test_a_date_is_a_fine_version():
    assert game("version = 2026-03-14").version == "2026-03-14"


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("\n[inputs\n", "game.toml:5: Close this heading with ]."),
        ("credit = '''never closed", "game.toml:4: A quote is never closed."),
        ("a = " + "[" * 5000, "game.toml:4: Brackets can nest 12 deep"),
        ("a" + ".a" * 5000 + " = 1", "A key can have 12 parts"),
        ("a" + '."a"' * 5000 + " = 1", "A key can have 12 parts"),
        ("a = " + "{ a.a.a.a = " * 10 + "1" + " }" * 10, "Tables can nest 12 deep"),
        ("a = 0x" + "f" * 9000, "A number can have 15 digits"),
        ("credit = “Us”", "TOML takes straight quotes"),
        ("credit =\N{NO-BREAK SPACE}'Us'", "The line has a no-break space."),
        ("```", "Remove the ``` lines"),
        ("a = nan", "A number can have 15 digits"),
    ],
    ids=range(11),
)
def test_toml_that_is_broken_or_could_overflow_a_stack_is_refused(body, message):
    [problem] = problems(body)
    assert message in problem


@pytest.mark.parametrize(
    ("line", "hint"),
    [
        ("rules.a = { formula = 3 + brawn }", 'go in quotes: formula = "…".'),
        ("rules.a = { min = 1, formula = dice(2, 6) } # b = c", 'go in quotes: formula = "…".'),
        ("when = size == 'small'", 'go in quotes: when = "…".'),
        ("when = 3 >= level", 'go in quotes: when = "…".'),
        ("tagline = A long road", 'go in quotes: tagline = "…".'),
        ("inputs.a.unknown = True", "in small letters."),
        ("inputs.a = {\n}", "on one line."),
        ("inputs.a.unknown = yes", "true or false, in small letters."),
        ("inputs.a = { min = 1 max = 2 }", "missing before “max = 2 }”."),
        ("inputs.a = { note = 'a = b c' min = 2 }", "missing before “min = 2 }”."),
        ("inputs.a = { min = 1 # }", "A } is missing. Keep all of a { … } on one line."),
        ("inputs.a = { min = 1, }", "Remove the comma before the }."),
        (
            "[inputs]\n[inputs]",
            "“inputs” is begun further up. Put these lines there, with no heading.",
        ),
        ("inputs = {}\ninputs.a = {}", "“inputs” is written further up. Add to it there."),
        ("title = 'Again'", "given twice. Remove one, or give it another id."),
        ("[inputs.hit points]", "Join its words with _."),
        ("inputs.hit points = {}", "Join its words with _."),
        ("credit: 'Us'", "not a colon."),
        ("// A remark", "start a remark with #."),
        ('credit = "Us\n', 'goes between """ and """.'),
        ('credit = "The "best" of us"', "or use curly quotes."),
        ('credit = "Us\\them\\you"', "a backslash twice: \\\\."),
        ("credit =\n", "nothing after the =."),
        ("synonyms = [\n['a']\n['b']]", "missing before “['b']]”."),
        ("synonyms = [\n['a'],\n[inputs]", "A list further up has no closing ]."),
        ("credit = 'Us' url = 'x'", "Each key takes a line of its own."),
        ("[inputs.a]\naccent = '#aa0000'", "move it above the first [heading]."),
        ("warnings.a.message = 'Odd'", "“when” is missing."),
    ],
)
def test_a_slip_in_toml_gets_the_advice_that_fits_it(line, hint):
    [problem] = problems(line)
    assert problem.endswith(hint)


def test_a_game_of_one_file_keeps_its_chapter_under_any_name():
    text = HEAD + "chapters.game.title = 'Play'\ninputs.luck = {}"
    assert game_from({"mine (1).toml": text}).cells["luck"].about.chapter == "game"


def test_a_game_past_the_size_limit_is_refused_unread(tmp_path):
    (tmp_path / "game.toml").write_text("#" * 4_000_001)
    with pytest.raises(PyrulesError, match="4,000,000 bytes"):
        load_game(tmp_path)


def test_a_later_format_asks_for_an_update_and_lists_no_other_problem():
    with pytest.raises(PyrulesError, match=r"^This game is for a newer release[^\n]*$"):
        game_from({"game.toml": "format = 99\nspells = {}"})


def test_a_key_in_two_files_names_both():
    with pytest.raises(PyrulesError, match=r"game\.toml:3: title: Two files.*\na\.toml:1: title"):
        game_from({"game.toml": HEAD, "a.toml": "title = 'Other'"})


def test_the_schema_accepts_each_file_of_each_game():
    Draft7Validator.check_schema(schema := game_schema())
    texts = [path.read_text("utf-8") for path in [*SHIPPED, *EXAMPLES.iterdir()]]
    for text in [*texts, fate_text()]:
        Draft7Validator(schema).validate(tomllib.loads(text))


@pytest.mark.parametrize(
    "text", ["rules.a.fomula = '1'", "rules.A = {}", "inputs.a.type = 'nmuber'", "ladders.a = {}"]
)
def test_the_schema_catches_a_slip_as_it_is_typed(text):
    assert not Draft7Validator(game_schema()).is_valid(tomllib.loads(text))
