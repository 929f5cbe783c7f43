"""The Rules page, and a character's text forms."""

import re

import pytest
from playwright.sync_api import expect

import pyrules
from pyrules.files import make_link
from tests.browser.access import barriers, layout_faults
from tests.browser.driving import without_python
from tests.browser.sheets import (
    MARA,
    SMALL_PHONE,
    at,
    button,
    dialog,
    go_to,
)


def article(page, id):
    return page.locator(f'[id="rules-{id}"]')


def test_the_rules_open_from_home_and_can_be_read_without_python(page):
    without_python(page).goto("")
    page.get_by_role("link", name="Read the rules of Essence & Energy").click()
    capacity = article(page, "carry_capacity")
    expect(capacity).to_contain_text("(Might + Vitality) × 25")
    capacity.get_by_role("link", name="Might").click()
    expect(article(page, "might")).to_be_focused()
    expect(article(page, "might")).to_be_in_viewport()
    page.go_back()
    expect(capacity).to_be_in_viewport()


def test_an_address_opens_at_its_rule_and_a_search_narrows_the_book(page):
    without_python(page).goto("#/rules/odd-talents/net_armor_penalty")
    expect(article(page, "net_armor_penalty")).to_be_in_viewport()
    page.get_by_role("searchbox").fill("  CLOSING remark")
    expect(page.get_by_role("article")).to_have_count(1)
    expect(page.get_by_role("article")).to_contain_text("The book disagrees with itself")
    page.get_by_role("article").get_by_role("link", name="Net armor penalty").click()
    expect(article(page, "net_armor_penalty")).to_be_focused()
    for return_to_it in (page.go_back, page.reload):
        return_to_it()
        expect(page.get_by_role("searchbox")).to_have_value("  CLOSING remark")
        expect(page.get_by_role("article")).to_have_count(1)

    page.get_by_role("searchbox").fill("")
    fold = page.locator(".book-text details").first
    fold.locator("summary").click()
    page.get_by_role("heading", name="Sources and credit").scroll_into_view_if_needed()
    page.reload()
    expect(fold).to_have_attribute("open", "")
    expect(page.get_by_role("heading", name="Sources and credit")).to_be_in_viewport()


def test_a_ruling_is_switched_in_the_rules_and_a_trial_changes_nothing(page):
    page.goto(f"{MARA}/rules")
    expect(at(page, "pain_tolerance")).to_have_text("3")  # Vitality 4: half, and one more.
    article(page, "ruling:pain").get_by_label("Half, out on reaching it").check()
    expect(at(page, "pain_tolerance")).to_have_text("2", timeout=60_000)

    button(page, "Try Carry capacity").click()
    button(dialog(page), "Raise Might").click()
    expect(at(dialog(page), "carry_capacity")).to_have_text("225")
    assert barriers(page) == []
    page.keyboard.press("Escape")
    expect(at(page, "carry_capacity")).to_have_text("200")

    go_to(page, "Share")
    page.get_by_label("Format").select_option("wikitext")
    expect(page.get_by_label("Text", exact=True)).to_have_value(re.compile("Pain '''0/2'''"))


def test_house_rules_are_in_the_book_and_marked(page, site_url):
    rule = {"label": "Mules", "overlay": {"rules": {"carry_capacity": {"formula": "might * 30"}}}}
    campaign = {"id": "c", "name": "Ours", "house_rules": {"h": rule}}
    character = pyrules.Sheet(
        {"format": 1, "game": "essence-energy", "campaign": campaign}
    ).character
    page.goto(make_link(character, site_url) + "/rules")
    expect(article(page, "carry_capacity")).to_contain_text("Might × 30", timeout=60_000)
    expect(article(page, "carry_capacity")).to_contain_text("House rule: Mules")


@pytest.mark.parametrize(
    ("address", "width", "scheme"),
    [("#/rules/odd-talents", 320, "dark"), ("#/sample/odd-talents/isolde/rules", 1440, "light")],
)
def test_the_rules_fit_the_screen_and_pass_axe(new_page, address, width, scheme):
    page = new_page(viewport={"width": width, "height": 800}, color_scheme=scheme)
    page.goto(address)
    expect(article(page, "armor")).to_be_attached()
    page.locator("details").evaluate_all("all => all.forEach(fold => { fold.open = true })")
    assert barriers(page) == []


def test_a_wide_table_of_the_rules_fits_the_narrowest_phone(new_page):
    page = new_page(viewport={"width": 320, "height": 800})
    without_python(page).goto("#/rules/essence-energy")
    page.get_by_role("searchbox").fill("defence")
    expect(page.locator(".book-figures").filter(has_text="Heavy Armor").first).to_be_visible()
    assert layout_faults(page) == []


def test_on_a_phone_the_contents_are_one_tap_from_anywhere(new_page):
    page = new_page(**SMALL_PHONE)
    without_python(page).goto("#/rules/essence-energy/carry_capacity")
    back = button(
        page.locator(".chapter", has=article(page, "carry_capacity")), "Contents and search"
    )
    expect(back).to_be_in_viewport()
    back.tap()
    expect(page.get_by_label("Search the rules")).to_be_in_viewport()
