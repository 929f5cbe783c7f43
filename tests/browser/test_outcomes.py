"""Rolls that know their outcomes, in a game unlike the shipped ones."""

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
    enter_dice,
    last_step,
    move,
    opened,
    use_real_dice,
)
from tests.game.making import EXAMPLES

PLAY = [
    {"style": "tiles", "show": ["health", "momentum", "stress"]},
    {"style": "tiles", "show": ["danger", "bands", "under", "pool"]},
    {"style": "buttons", "show": ["attack", "cast", "loot", "end_turn"]},
]


def link(site_url):
    game = tomllib.loads((EXAMPLES / "outcomes.toml").read_text("utf-8"))
    game["layout"] = {"play": PLAY}
    return make_link({"format": 2, "game": "outcomes", "game_file": game}, site_url)


def tile(page, path):
    return page.locator(".roll-cell", has=at(page, path))


def test_outcomes_have_odds_follow_ups_and_modifiers_that_end(new_page, site_url):
    page = opened(new_page(**SMALL_PHONE, reduced_motion="reduce"), link(site_url))
    panel, outcome = dialog(page), last_step(page).locator(".step-outcome")

    def audit():
        assert barriers(page) + layout_faults(page) == []

    # 2d6+1 makes 10 in 10 ways of 36, 7 to 9 in 16, and less in 10.
    expect(tile(page, "bands")).to_contain_text("Full 28% Partial 44% Miss 28%")
    button(page, "Why, and odds: Danger").tap()
    button(panel, "Odds").tap()
    expect(panel.get_by_role("list", name="Outcomes")).to_contain_text(
        re.compile("Strong 139/600.*Weak 131/300.*Miss 199/600")
    )
    audit()
    close(page)

    use_real_dice(page)
    at(page, "danger").tap()
    panel.get_by_label("What the dice show").fill("1")
    expect(panel.locator("[type=submit]")).to_contain_text("roll the rest")
    panel.get_by_label("Challenge").fill("5 7")
    audit()
    page.keyboard.press("Enter")
    expect(outcome).to_have_text("Miss")
    expect(last_step(page)).to_contain_text(re.compile("Pay the price.*Challenge: 5 +7"))
    expect(at(page, "health")).to_have_text("7")

    # Momentum 8 beats both dice. It throws none, so it asks for none.
    burn = page.locator("[data-follow=burn]")
    expect(burn).to_contain_text("Strong 100%")
    audit()
    burn.tap()
    expect(outcome).to_have_text("Strong")
    expect(at(page, "health")).to_have_text("10")
    button(page, "Undo").tap()
    expect(at(page, "health")).to_have_text("7")
    expect(burn).to_be_visible()
    expect(page.get_by_role("group", name="After this roll")).to_contain_text(
        "Still open after Danger:"
    )
    audit()

    # The lower die is thrown again: 3 + 1 needs a 6 for 10, and a 3 for 7.
    at(page, "bands").tap()
    enter_dice(page, "1 3")
    again = page.locator("[data-follow=again]")
    expect(again).to_contain_text("Full 17% Partial 50% Miss 33%")
    again.tap()
    enter_dice(page, "6")
    expect(outcome).to_have_text("Full")

    move(page, "loot").tap()
    enter_dice(page, "1 2")
    expect(last_step(page)).to_contain_text("Nothing")
    move(page, "cast").tap()
    expect(panel.get_by_label("Spell").get_by_role("option")).to_contain_text(["Spark"])
    expect(panel.get_by_role("option", name="Storm")).to_have_count(0)
    close(page)

    # The worse of two d20 is 9 or less only if both are: 9/20 × 9/20.
    button(page, "Why, and odds: Under").tap()
    button(panel, "Add a modifier").tap()
    panel.get_by_label("Effect").select_option("Disadvantage")
    panel.get_by_label("Lasts").select_option("For some rounds")
    panel.get_by_label("Rounds", exact=True).fill("0")
    button(panel, "Save").tap()
    expect(panel.get_by_role("alert")).to_have_text("Rounds must be at least 1.")
    panel.get_by_label("Rounds", exact=True).fill("1")
    audit()
    button(panel, "Save").tap()
    expect(panel.get_by_role("list", name="Outcomes")).to_contain_text("81/400")
    close(page)
    move(page, "end_turn").tap()
    expect(last_step(page)).to_contain_text("Modifier")
    expect(tile(page, "under")).to_contain_text("Pass 45%")
