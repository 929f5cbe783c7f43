"""What is said while a player types, adds and undoes."""

from playwright.sync_api import expect

from tests.browser.sheets import MARA, at, button, dialog, go_to, opened, unfold


def test_a_row_that_joins_another_list_says_so_and_trys_stages_follow_the_typing(phone):
    opened(phone, MARA)
    go_to(phone, "Build")
    unfold(phone)
    phone.get_by_label("Name of a new skill").first.fill("Juggling")
    phone.keyboard.press("Enter")
    expect(phone.get_by_text("Juggling was added under Untrained skills.")).to_be_visible()

    go_to(phone, "Rules")
    button(phone, "Try Alcohol").click()
    at(dialog(phone), "drinks.ale.servings").fill("7")
    # At Stamina 3 the second stage begins at 6.
    expect(dialog(phone).locator('.stages [aria-current="true"]')).to_contain_text("Blackout drunk")
