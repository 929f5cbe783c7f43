import json
import sys

import pytest

from pyrules.errors import PyrulesError
from pyrules.files import read_character, read_characters, read_contents, write_character

MARA = {"format": 1, "game": "essence-energy", "name": "Måra 牛", "values": {"might": 3}}
TEXT = json.dumps(MARA, indent=2, ensure_ascii=False)
PARTY = {"kind": "party", "id": "p1", "name": "Friday", "data": {"members": ["a"]}}
EMPTY = {"name": "Friday", "members": {}, "order": [], "round": 0, "acted": []}


@pytest.fixture
def saved(tmp_path):
    def save(content):
        path = tmp_path / "file.json"
        text = json.dumps(content) if isinstance(content, dict | list) else content
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return path

    return save


def backup(*characters, **more):
    return {"format": 1, "kind": "library", "characters": list(characters), **more}


@pytest.mark.parametrize(
    "content",
    [
        TEXT.encode("utf-8-sig"),
        TEXT.replace("\n", "\r\n"),
        TEXT.encode("utf-16"),
        f"\n\n{TEXT}\n\n",
        f"```json\n{TEXT}\n```\n",
        MARA | {"format": "1"},
        MARA | {"$schema": "https://example.org/schemas/character.json"},
    ],
    ids=["byte-order mark", "CRLF", "UTF-16", "blank lines", "fence", "quoted format", "$schema"],
)
def test_a_file_as_editors_save_it_reads_like_a_clean_one(saved, content):
    assert read_character(saved(content)) == MARA


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "empty"),
        ('{"name": "Måra"}'.encode("cp1252"), "save it again as UTF-8"),
        ('{"format": 1,\n"game": "x",}', "trailing comma at line 2"),
        (f"// https://example.org/#/c/game/1abc\n{TEXT}", "allows no comments"),
        (TEXT[:-9], "not valid JSON"),
        ([MARA], "one JSON object"),
        ("Dear GM,", "neither a character file nor"),
        (TEXT.replace('"might": 3', '"might": 3, "might": 4'), "“might” appears twice"),
        (MARA | {"valeus": {}}, "valeus: There is no key “valeus” here. Did you mean “values”"),
        (MARA | {"format": 99, "wings": 2}, "^format: This was made by a newer release[^\n]*$"),
        (backup(MARA, format=99), "newer release"),
        (json.dumps(backup(records=[PARTY])).replace('"a"', "1e999"), "“1e999” is too large"),
        (backup(MARA, bins=[]), "Did you mean “bin”"),
        ('{"values":' * 40 + "0" + "}" * 40, "deeper than the limit, 32"),
        ('{"values":' * 100_000, "recursion limit"),
        (backup(*[{}] * 10_001), "up to 10,000"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_a_bad_file_is_refused_with_its_cause(saved, content, message):
    with pytest.raises(PyrulesError, match=message):
        read_characters(saved(content))


def test_a_file_past_the_size_limit_is_refused(saved):
    with pytest.raises(PyrulesError, match="larger than the limit, 32 MB"):
        read_character(saved(TEXT + " " * 32_000_000))


def test_a_missing_file_is_named(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(PyrulesError, match=r"Can't read “mara\.json”"):
        read_character("mara.json")


def test_a_link_in_a_characters_notes_is_only_text(saved):
    character = MARA | {"notes": "Her brother: https://example.org/#/c/game/1abc"}
    assert read_character(saved(character)) == character


def test_one_bad_character_in_a_backup_leaves_the_rest(saved):
    tam = MARA | {"name": "Tam"}
    bad = MARA | {"name": "Ilse", "nots": ""}
    file = saved(backup(MARA, bad, "junk", tam, bin=[MARA | {"format": 9}, tam], records=[PARTY]))
    characters, deleted, records, problems = read_contents(file)
    assert (characters, deleted, records) == ([MARA, tam], [tam], [PARTY | {"data": EMPTY}])
    assert [problem.path for problem in problems] == [
        "Character 2, “Ilse”",
        "Character 3",
        "Deleted character 1, “Måra 牛”",
    ]


def test_reading_all_characters_drops_none_in_silence(saved):
    with pytest.raises(PyrulesError, match="Character 2"):
        read_characters(saved(backup(MARA, {})))


def test_a_backup_of_several_is_not_one_character(saved):
    with pytest.raises(PyrulesError, match="holds 2 characters"):
        read_character(saved(backup(MARA, MARA)))


def test_a_written_file_is_indented_utf_8(tmp_path):
    write_character(MARA, tmp_path / "mara.json")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [f"{TEXT}\n".encode()]


def test_one_bad_record_in_a_backup_leaves_the_rest(saved):
    file = saved(backup(MARA, records=[PARTY | {"data": []}, PARTY]))
    characters, _, records, problems = read_contents(file)
    assert (characters, records) == ([MARA], [PARTY | {"data": EMPTY}])
    assert [problem.path for problem in problems] == ["Record 1, “Friday”"]


def test_a_failed_write_leaves_nothing_behind(tmp_path):
    (tmp_path / "folder").mkdir()
    with pytest.raises(PyrulesError, match="Can't write"):
        write_character(MARA, tmp_path / "folder")
    assert [path.name for path in tmp_path.iterdir()] == ["folder"]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has neither by default")
def test_saving_keeps_a_files_permissions_and_the_link_to_it(saved, tmp_path):
    file, link = saved("{}"), tmp_path / "link.json"
    file.chmod(0o600)
    link.symlink_to(file)
    write_character(MARA, link)
    assert (read_character(file), file.stat().st_mode & 0o777) == (MARA, 0o600)


@pytest.mark.parametrize(
    ("lists", "length", "message"),
    [
        (1, 20_001, "longer than the limit, 20,000"),
        (3, 10_000, "30,000 wrong keys or values"),
        (31, 10_000, "more values than the limit, 300,000"),
        (301, 10_000, "more values than the limit, 3,000,000"),
    ],
)
def test_a_file_with_a_great_many_faults_is_refused_without_a_list(saved, lists, length, message):
    order = {f"table_{number}": [None] * length for number in range(lists)}
    with pytest.raises(PyrulesError, match=message):
        read_character(saved(MARA | {"order": order}))


def test_past_fifty_problems_a_backups_bad_entries_are_only_named_and_the_good_still_read(saved):
    bad = MARA | {"nmae": "", "nots": ""}
    characters, _, _, problems = read_contents(saved(backup(*[bad] * 100, MARA)))
    assert (characters, len(problems)) == ([MARA], 50 + 75)
    assert problems[-1].message == "This has 2 wrong keys or values."
