import re
from functools import cache

import bbcode
import markdown
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

import pyrules
from pyrules.game.checking.assembly import assemble
from pyrules.view.text.sheet import sheet_text
from tests.view.hostile import NAME, NAMES, PLACES, Parsed, named

BASE = "https://example.org/sheet/"
MARA = pyrules.sample("essence-energy", "mara")


def world_anvil(text):
    parser = bbcode.Parser(replace_links=False, replace_cosmetic=False)
    for tag in ("h1", "h2", "table", "tr", "th", "td"):
        parser.add_simple_formatter(tag, f"<{tag}>%(value)s</{tag}>", replace_cosmetic=False)
    return parser.format(text)


READERS = {
    "CommonMark": ("markdown", MarkdownIt().enable(["table", "strikethrough"]).render),
    "Python-Markdown": ("markdown", lambda text: markdown.markdown(text, extensions=["extra"])),
    "BBCode": ("bbcode", world_anvil),
    "HTML": ("html", str),
}


@cache
def read_back(name, reader):
    form, read = READERS[reader]
    return Parsed(read(sheet_text(named(name), form)))


def assert_stays_text(name, reader):
    page, harmless = read_back(name, reader), read_back("Plain", reader)
    assert page.elements == harmless.elements
    assert page.text == harmless.text.replace("Plain", name)
    assert harmless.text.count("Plain") == PLACES


@pytest.mark.parametrize("reader", READERS)
@pytest.mark.parametrize("name", NAMES)
def test_markup_in_a_name_stays_text(name, reader):
    assert_stays_text(name, reader)


@settings(max_examples=40)
@given(st.text("ab1.)(*_`[]<>&#|\\!~{}:+-='\"", min_size=1, max_size=8))
def test_any_run_of_signs_stays_text(name):
    for reader in READERS:
        assert_stays_text(name, reader)


def test_discord_gets_neither_a_mention_nor_emphasis_from_a_name():
    text = sheet_text(named(f"{NAME} <@123>"), "discord")
    assert text.startswith("## \\|}}\\[b\\]\\<script\\>\\*x\\*@\u200beveryone \\<@\u200b123\\>\n")
    assert not re.search("@[^\u200b]", text)


def test_a_discord_message_is_cut_to_fit_and_keeps_its_link():
    weapons = {f"w{n}": {"name": f"🗡️ Blade {n}", "damage": "1d6"} for n in range(80)}
    text = sheet_text(pyrules.Sheet.new("essence-energy", weapons=weapons), "discord", BASE)
    assert len(text.encode("utf-16-le")) <= 2 * 2000
    assert "Blade 0:" in text
    assert "…\n" in text
    assert pyrules.open_sheet(text.splitlines()[-1])["weapons.w79.damage"] is not None


def test_a_link_too_long_for_discord_is_left_out_and_not_cut():
    gear = {f"g{n}": {"name": f"{n**9:x}"} for n in range(400)}
    text = sheet_text(pyrules.Sheet.new("essence-energy", gear=gear), "discord", BASE)
    assert len(text) <= 2000
    assert BASE not in text


@pytest.mark.parametrize("form", ["markdown", "wikitext", "bbcode", "html", "discord"])
def test_the_link_back_opens_the_same_values(form):
    assert BASE not in sheet_text(MARA, form)
    assert pyrules.open_sheet(sheet_text(MARA, form, BASE)).values() == MARA.values()


def test_a_stat_block_publishes_no_notes_even_in_its_link():
    secretive = MARA.what_if(notes="She is the traitor.")
    block = sheet_text(secretive, "markdown", BASE, brief=True)
    assert "traitor" not in block
    assert "notes" not in pyrules.open_sheet(block).character
    assert "She is the traitor" in sheet_text(secretive, "markdown")


def test_a_sheet_says_what_sets_it_apart_from_the_book():
    character = {
        "format": 1,
        "game": "essence-energy",
        "rulings": {"pain": "prose"},
        "values": {"stamina": 3, "drinks": {"ale": {"servings": 3}}},
        "overrides": {"carry_capacity": {"value": 999}},
        "modifiers": {"m": {"label": "Blessed", "to": "might", "add": 2}},
    }
    text = Parsed(sheet_text(pyrules.Sheet(character), "html")).text
    for words in ("Drunk", "Carry capacity 999 (overridden)", "Blessed +2 to Might", "Half, out"):
        assert words in text


def test_a_meters_unit_follows_both_of_its_numbers():
    inputs = {"load": {"default": 5, "of": "20", "unit": " lb"}}
    game = assemble({"format": 1, "id": "test", "title": "Test", "inputs": inputs})
    assert "5/20 lb" in sheet_text(pyrules.Sheet.new(game), "markdown")
