import re
import tomllib

import pytest

from pyrules.errors import PyrulesError
from pyrules.game.reading.toml_slips import refuse_toml_1_1
from pyrules.make import splicing
from tests.make.drafts import TEXT, keys_in, styles

KEYS = list(keys_in(tomllib.loads(TEXT)))
AWKWARD = 'a "quote", a \\, a # and\na line 🎲'


def parsed(source):
    return tomllib.loads(source.files["game.toml"])


def comments(source):
    return set(re.findall(r"# [A-Z].*", source.files["game.toml"]))


def opened(key):
    """The game's data, and in it what holds `key`, and the index there."""
    data = outer = tomllib.loads(TEXT)
    for part in key[:-1]:
        outer = outer[int(part) if isinstance(outer, list) else part]
    return data, outer, int(key[-1]) if isinstance(outer, list) else key[-1]


def test_any_value_can_be_changed_and_nothing_else_changes():
    for key in KEYS:
        expected, outer, index = opened(key)
        if not isinstance(outer[index], dict | list):
            outer[index] = AWKWARD
            changed = splicing.put(styles(), key, AWKWARD)
            assert (parsed(changed), comments(changed)) == (expected, comments(styles())), key


@pytest.mark.parametrize("value", [7, {"one": [1, {"two": True}]}])
def test_anything_can_be_added_to_and_every_comment_stays(value):
    for key in KEYS:
        expected, outer, index = opened(key)
        if isinstance(outer[index], dict):
            outer[index]["new key"], new = value, "new key"
        elif isinstance(outer[index], list) and (key[-1] not in ("build", "play") or value != 7):
            new = str(len(outer[index]))
            outer[index].append(value)
        else:
            continue
        changed = splicing.put(styles(), (*key, new), value)
        assert (parsed(changed), comments(changed)) == (expected, comments(styles())), key


def test_anything_can_be_removed():
    def without_empties(value):
        if isinstance(value, dict):
            kept = {key: without_empties(each) for key, each in value.items()}
            return {key: each for key, each in kept.items() if each not in ({}, [])}
        return list(map(without_empties, value)) if isinstance(value, list) else value

    for key in KEYS:
        expected, outer, index = opened(key)
        del outer[index]
        changed = parsed(splicing.remove(styles(), key))
        assert without_empties(changed) == without_empties(expected), key


def test_a_definition_outlives_the_last_of_its_dotted_keys():
    changed = splicing.remove(styles(), ("inputs", "armor", "choices"))
    assert parsed(changed)["inputs"]["armor"] == {}


def test_a_section_moves_with_its_comment():
    moved = splicing.move(styles(), ("layout", "build", "0"), 1)
    assert [section["title"] for section in parsed(moved)["layout"]["build"]] == ["Gear", "You"]
    assert '# The first section.\n[[layout.build]]\ntitle = "You"' in moved.files["game.toml"]
    assert splicing.move(moved, ("layout", "build", "1"), -1).files == styles().files


def test_a_new_thing_is_written_as_its_neighbours_are():
    source = splicing.put(styles(), ("inputs", "luck"), {"default": 1})
    source = splicing.put(source, ("rules", "speed"), {"formula": "luck"})
    source = splicing.put(source, ("rules", "attack", "outcomes", "2"), {"id": "odd"})
    text = source.files["game.toml"]
    assert '"Nothing" }\nluck = { default = 1 }\n\n[rules.guard]' in text
    assert '  { id = "odd" },\n]\n\n[rules.speed]\nformula = "luck"\n\n[functions.twice]' in text


def test_text_that_is_not_toml_is_left_alone():
    with pytest.raises(PyrulesError, match="Close this heading"):
        splicing.put(styles(TEXT + "[oops"), ("title",), "New")


UNUSUAL = r"""
list = [1 # A.
  , 2 # B,
  , 3]
top.one = 1
[top.sub]
one = 1
[mixed]
rule.one = 1
"say \"hi\"" = 1
'it"' = 2
it = 3
"caf\u00e9".one = 1
[mixed.rule.sub]
one = 1
[late.sub]
one = 1
[late]
one = 1
"""


@pytest.mark.parametrize("key", list(keys_in(tomllib.loads(UNUSUAL))), ids=".".join)
def test_unusual_toml_is_edited_like_any_other(key):
    def holder(data):
        for part in key[:-1]:
            data = data[part]
        return data, int(key[-1]) if isinstance(data, list) else key[-1]

    outer, index = holder(expected := tomllib.loads(UNUSUAL))
    if isinstance(outer[index], dict):
        outer[index]["new"] = 9
        assert parsed(splicing.put(styles(UNUSUAL), (*key, "new"), 9)) == expected
    else:
        outer[index] = 9
        assert parsed(splicing.put(styles(UNUSUAL), key, 9)) == expected
    del outer[index]
    if outer:
        assert holder(parsed(splicing.remove(styles(UNUSUAL), key)))[0] == outer


@pytest.mark.parametrize(
    "text", ["a = { b = 1,\n c = 2 }", "a = { b = 1, }", r'a = "\e"', r'a = "\x41"', "a = 07:30"]
)
def test_what_only_toml_1_1_allows_is_refused(text):
    with pytest.raises(ValueError, match="at line 1"):
        refuse_toml_1_1(text)
    refuse_toml_1_1(
        TEXT + UNUSUAL + 'a = { b = [1,\n2,], c = "\\\\e" }\nt = 2027-01-01T07:30:00+01:00'
    )
