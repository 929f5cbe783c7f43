"""An attack in two taps: on the GM's screen, and on a player's own sheet."""

from playwright.sync_api import expect

from tests.browser.access import barriers, layout_faults
from tests.browser.sheets import at, button, close, dialog, last_step, move, opened, turn_to
from tests.browser.test_gm_screen import card, expect_health, table  # noqa: F401

SWORD = "weapons.sword.strike"


def target(page, name):
    return dialog(page).locator(".target").filter(has=page.get_by_text(name, exact=True))


def record(page, *faces):
    for index, text in enumerate(faces):
        dialog(page).get_by_role("textbox").nth(index).fill(text)
    button(dialog(page), "Record").click()


def test_on_the_gms_screen_an_attack_changes_both_sheets_and_one_undo_takes_it_back(table):  # noqa: F811
    move(card(table, "Mara Thorne"), SWORD).click()
    expect(target(table, "Tamsin Reed")).to_contain_text("49% Hit −2.7 Health")
    assert barriers(table) == []
    button(dialog(table), "Odds against Tamsin Reed").click()
    expect(target(table, "Kick")).to_contain_text("31% Hit")
    dialog(table).get_by_text("Sword: every result").click()
    expect(dialog(table).get_by_text("89/1440")).to_have_count(8)
    assert barriers(table) == []
    button(dialog(table), "Back").click()
    dialog(table).get_by_label("Real dice").check()
    dialog(table).get_by_label("Several").check()
    for name in ("Wolf", "Tamsin Reed"):
        target(table, name).click()
    button(dialog(table), "Attack (2)").click()
    record(table, "8", "2 3", "5 6", "3")
    expect_health(table, {"Wolf": 5, "Wolf 2": 9, "Tamsin Reed": 14})
    expect(at(card(table, "Mara Thorne"), "actions_left")).to_have_text("1")
    table.locator(".party-dock .dock-last").click()
    expect(dialog(table)).to_contain_text("Sword 14 against Defense 6: Hit. 4 damage. Wolf 5/9")
    button(dialog(table), "16").click()
    expect(dialog(table).locator(".story-why")).to_contain_text("2d6 + Dodge 5")
    assert barriers(table) == []
    close(table)
    button(table, "Undo").click()
    expect_health(table, {"Wolf": 9})
    expect(at(card(table, "Mara Thorne"), "actions_left")).to_have_text("3")


def test_a_player_attacks_a_foe_that_they_have_jotted_down(phone):
    page = opened(phone, "#/sample/essence-energy/mara")
    turn_to(page, "Notes")
    button(page, "Add a foe").click()
    totals = {"name": "Rat", "health_max": "2", "defense": "1d4-4", "damage_reduction": "0"}
    for name, text in totals.items():
        page.locator(f'[name="{name}"]').fill(text)
    page.keyboard.press("Enter")
    expect(last_step(page)).to_contain_text("Jotted down Rat")
    expect(page.locator(".line", has_text="Rat")).to_contain_text("Health 2/2")
    turn_to(page, "Fight")
    move(page, SWORD).tap()
    expect(target(page, "Rat")).to_contain_text("100% Hit −2 Health 100% Put out")
    assert barriers(page) == layout_faults(page) == []
    target(page, "Rat").tap()
    expect(last_step(page)).to_contain_text("Rat 0/2")
    button(page, "Undo").click()
    move(page, SWORD).tap()
    expect(target(page, "Rat")).to_contain_text("Health 2/2")
    close(page)
    move(page, "grab").tap()
    button(page, "Odds against Rat").tap()
    expect(dialog(page).get_by_text("Grapple: every result")).to_be_visible()
