"""Picking from a catalog of 2,000 entries, and text in Markdown."""

import re
import tomllib

from playwright.sync_api import expect

from pyrules.files import make_link
from tests.browser.access import barriers, layout_faults
from tests.browser.sheets import (
    SMALL_PHONE,
    at,
    button,
    close,
    dialog,
    go_to,
    move,
    opened,
    unfold,
)

GAME = """
format = 2
id = "witches"
title = "Witches"
inputs = { wits = { default = 1 }, mana = { default = 5 } }
layout.build = [{ title = "Witch", show = ["wits", { table = "hexes", show = ["cost"] }] }]
layout.play = [{ show = ["wits", "mana", { table = "hexes", show = ["cost"] }] }]

[tables.hexes]
singular = "Hex"
inputs.cost = { default = 1 }
catalog.glow = { description = "A *small* light.", tags = ["Fire"] }

[tables.hexes.catalog.blaze]
name = "Éclat blaze"
description = "It **burns** <img src=x onerror=alert(1)> [all](javascript:alert(1)).\\n\\n- twice"
tags = ["Fire"]
cost = 3
requires = [{ when = "wits >= 5", message = "It takes Wits 5." }]
grants = ["wits +2", "hexes.glow"]
moves.cast = { steps = [{ set = "mana", by = "-cost" }] }
"""


def link(site_url):
    game = tomllib.loads(GAME)
    game["tables"]["hexes"]["catalog"] |= {
        f"charm_{n}": {"cost": n % 2 + 1, "tags": ["Frost"]} for n in range(1998)
    }
    notes = "# Debts\n\n1. **Ten** crowns <b>to Ada</b>"
    return make_link({"format": 2, "game": "witches", "game_file": game, "notes": notes}, site_url)


def test_an_entry_is_found_read_picked_used_and_taken_back(new_page, site_url):
    page = opened(new_page(**SMALL_PHONE, reduced_motion="reduce"), link(site_url))
    panel = dialog(page)
    expect(page.get_by_role("heading", name="Debts")).to_be_visible()
    expect(page.locator(".markdown li")).to_have_text("Ten crowns <b>to Ada</b>")

    go_to(page, "Build")
    unfold(page)
    button(page, "Pick a ready-made Hex").tap()
    found = panel.get_by_role("listitem")
    expect(panel).to_contain_text("2,000 found")
    button(panel, "Show more").tap()
    expect(found).to_have_count(25)  # Two pages, and the button for more.
    panel.get_by_role("searchbox").fill("eclat")
    expect(found).to_have_text([re.compile("Éclat blaze.*It takes Wits 5")])
    panel.get_by_role("searchbox").fill("")
    panel.get_by_label("Tags").select_option(label="Fire (2)")
    expect(found).to_have_count(2)
    assert barriers(page) + layout_faults(page) == []

    button(panel, re.compile("^Éclat")).tap()
    expect(panel.locator("strong")).to_have_text("burns")
    expect(panel).to_contain_text("<img src=x")
    expect(panel.locator("img, a")).to_have_count(0)
    expect(panel).to_contain_text("Wits 1 → 3")
    assert barriers(page) + layout_faults(page) == []
    button(panel, "Add anyway").tap()
    # The list is as it was left.
    expect(button(panel, re.compile("is on your sheet"))).to_have_count(2)
    close(page)
    expect(button(page, re.compile("^Glow"))).to_contain_text("from Éclat blaze")

    go_to(page, "Play")
    move(page, "hexes.blaze.blaze:cast").tap()
    expect(at(page, "mana")).to_have_value("2")
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    expect(page.locator(".passage")).to_have_text([re.compile("It burns"), "GlowA small light."])
    page.evaluate("dispatchEvent(new Event('afterprint'))")
    for _ in range(2):
        button(page, "Undo").tap()
    expect(page.locator(".row-name")).to_have_count(0)
