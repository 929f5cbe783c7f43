"""A crew on a phone: it joins the library, its members follow it, and their moves change it."""

from playwright.sync_api import expect

from pyrules.files import make_link
from tests.browser.access import barriers, layout_faults
from tests.browser.keeping import expect_saved
from tests.browser.sheets import at, button, dialog, move, opened, tab
from tests.encounter.test_companions import kindler
from tests.games.templates.playing import sample_of


def test_a_crew_and_its_member_keep_in_step(phone, site_url):
    nessa = sample_of("crew").act({"do": "move", "path": "act", "entered": "4 4 4"}).sheet
    page = opened(phone, make_link(nessa.character, site_url))
    crew, its_tab = at(page, "sheets.crew"), tab(page, "Crew")
    its_tab.click()
    expect(crew).to_contain_text("Heat 2")
    assert barriers(page) + layout_faults(page) == []

    button(page, "Open the crew").click()
    move(page, "lie_low").wait_for()
    crew_page = page.url
    move(page, "split_the_take").click()
    dialog(page).locator("button[type=submit]").click()
    expect(page.locator(".dock-last")).to_contain_text("Split the take")
    page.goto(site_url)
    page.get_by_role("link", name="Nessa Brine").click()
    its_tab.click()
    expect(crew).to_contain_text("Coin 6")

    page.locator(".waiting-choice").click()
    dialog(page).locator("[data-option=heat]").click()
    button(dialog(page), "Confirm").click()
    expect(crew).to_contain_text("Heat 3")
    page.goto(crew_page)
    button(page, "Undo").click()
    expect_saved(page)
    page.goto(site_url)
    page.get_by_role("link", name="Nessa Brine").click()
    its_tab.click()
    expect(page.locator(".waiting-choice")).to_be_visible()
    expect(crew).to_contain_text("Heat 2")

    button(page, "Change the crew").click()
    button(dialog(page), "New crew").click()
    expect(page.get_by_role("heading", name="First upgrade").first).to_be_visible()


def test_a_familiar_takes_its_own_turn_and_its_own_hits(phone, site_url):
    phone.goto(f"{site_url}#/party/friday")
    button(phone, "Add characters").first.click()
    dialog(phone).locator("textarea").fill(make_link(kindler().character, site_url))
    button(dialog(phone), "Add to the screen").click()
    ash = phone.locator(".combatant[data-source=companion]")
    expect(ash).to_contain_text("With Odile Wick")
    ash.get_by_role("button", name="Ash", exact=True).click()
    move(ash, "take_damage").click()
    dialog(phone).locator("input").first.fill("4")
    dialog(phone).locator("button[type=submit]").click()
    expect(ash).to_contain_text("Guttered out")
    assert barriers(phone) + layout_faults(phone) == []
    expect(phone.locator("[data-saved=saved]")).to_be_attached()

    phone.reload()
    ash.get_by_role("button", name="Ash", exact=True).click()
    expect(ash).to_contain_text("Guttered out")
    button(phone.locator(".party-dock"), "Undo").click()
    expect(ash).not_to_contain_text("Guttered out")
