"""Build: typing a character in, with numbers that follow and mistakes refused in words."""

import re

from playwright.sync_api import expect

from tests.browser.access import assert_accessible, barriers
from tests.browser.driving import wait_for_engine
from tests.browser.keeping import hold_python
from tests.browser.sheets import (
    SMALL_PHONE,
    at,
    button,
    close,
    dialog,
    go_to,
    last_step,
    move,
    opened,
    overflow,
    unfold,
)


def retype(field, text):
    field.select_text()
    field.press_sequentially(text)


def test_numbers_follow_typing_and_a_wrong_value_leaves_the_last_good_one(page):
    opened(page, "#/new/essence-energy")
    might, capacity = at(page, "might"), at(page, "carry_capacity")
    might.fill("3")
    at(page, "vitality").fill(" +4 ")
    expect(capacity).to_have_text("175")

    might.fill("lots")
    expect(page.get_by_role("alert")).to_contain_text("Might: “lots”")
    expect(might).to_have_attribute("aria-invalid", "true")
    expect(capacity).to_have_text("175")
    might.blur()
    expect(might).to_have_value("3")
    might.press("ArrowUp")
    expect(last_step(page)).to_contain_text("Carry capacity 175 → 200")
    expect(page.get_by_role("alert")).to_have_count(0)

    # A minus sign alone is the start of a number, until the field is left.
    misc = at(page, "skills.hide.misc")
    misc.fill("-")
    expect(misc).to_have_attribute("aria-invalid", "false")
    misc.blur()
    expect(misc).to_have_attribute("aria-invalid", "true")
    misc.fill("−2")
    expect(at(page, "skills.hide.total")).to_have_text("−2")

    at(page, "fighting").fill("5")
    at(page, "skills.one_handed.points").fill("2")
    expect(page.get_by_text("its points are kept")).to_be_visible()
    at(page, "skills.one_handed.expertise").press("Space")
    expertise = page.locator("section", has=page.get_by_role("heading", name="Expertise skills"))
    expect(at(expertise, "skills.one_handed.expertise")).to_be_focused()
    expect(at(page, "skills.one_handed.total")).to_have_text("5")

    # Each of these starts as a good number, and none of its beginnings is saved.
    for refused in ("2.5", "1,000", "9999999999"):
        retype(might, refused)
        expect(might).to_have_attribute("aria-invalid", "true")
        might.press("Enter")
        expect(might).to_have_value("4")
        expect(capacity).to_have_text("200")
    button(page, "Undo").click()
    expect(page.get_by_role("alert")).to_have_count(0)
    expect(at(page, "skills.one_handed.expertise")).not_to_be_checked()

    # A maximum that passes through 2 on its way to 25 doesn't heal anyone.
    health, maximum = at(page, "health"), at(page, "health_max")
    maximum.fill("20")
    expect(health).to_have_value("20")
    health.fill("2")
    retype(maximum, "2")
    expect(last_step(page)).to_contain_text("Health")
    maximum.press("5")
    maximum.press("Enter")
    expect(last_step(page)).to_contain_text("25")
    expect(health).to_have_value("2")

    # A whole entry outlasts a reload with the cursor still in its field.
    might.fill("6")
    expect(capacity).to_have_text("250")
    page.reload()
    expect(might).to_have_value("6")
    expect(capacity).to_have_text("250")


def test_a_portrait_is_scaled_down_and_half_of_an_emoji_costs_only_itself(page):
    opened(page, "#/new/essence-energy")
    chooser = page.locator(".masthead [type=file]")
    chooser.set_input_files({"name": "me.png", "mimeType": "image/png", "buffer": b"no picture"})
    expect(page.get_by_role("alert")).to_contain_text("“me.png” is not a picture")
    chooser.set_input_files(
        {"name": "me.png", "mimeType": "image/png", "buffer": page.screenshot()}
    )
    portrait = page.get_by_role("img", name="Portrait")
    expect(portrait).to_have_js_property("naturalWidth", 320)

    notes = page.get_by_label("Notes", exact=True)
    notes.evaluate(
        r"""(field) => {
          field.value = `${"🐺"[0]} and 🐺 in C:\\ud83d`;
          field.dispatchEvent(new InputEvent("input", { bubbles: true }));
        }"""
    )
    expect(page.locator("[data-saved=saved]")).to_be_visible()
    page.reload()
    wait_for_engine(page)
    expect(notes).to_have_value("\ufffd and 🐺 in C:\\ud83d")
    expect(portrait).to_have_js_property("naturalHeight", 320)


def test_edits_made_before_python_is_up_are_kept_and_numbers_wait_for_them(page):
    release = hold_python(page)
    page.goto("#/new/essence-energy")
    at(page, "might").fill("3")
    at(page, "vitality").fill("4")
    expect(page.get_by_text("still being worked out")).to_be_visible()
    expect(at(page, "might")).to_have_value("3")
    expect(at(page, "carry_capacity")).to_have_css("text-decoration-style", "dotted")

    release()
    wait_for_engine(page)
    expect(at(page, "carry_capacity")).to_have_text("175")
    expect(page.get_by_text("still being worked out")).to_be_hidden()


def test_rows_are_added_renamed_reordered_and_removed(page):
    opened(page, "#/new/odd-talents")
    names = page.locator("section", has=page.get_by_role("heading", name="Attributes")).locator(
        ".row-name"
    )
    page.get_by_label("Name of a new attribute").fill("Body")
    button(page, "Add attribute").dblclick()
    page.get_by_label("Body: Dice").fill("4D")
    at(page, "talents.endurance.attribute").select_option(label="Body")
    at(page, "talents.endurance.dice").fill("4")
    expect(at(page, "talents.endurance.pool")).to_have_text("8D")

    at(page, "armor").select_option("heavy")
    expect(page.locator("td[aria-current=true]")).to_have_text(re.compile("1D"))

    button(page, "Body").click()
    dialog(page).get_by_label("Name").fill("Brawn")
    button(page, "Move up").click()
    expect(names).to_have_text(["Brawn", "Speed"])
    button(page, "Remove").click()
    expect(names).to_have_text(["Speed"])
    expect(at(page, "talents.endurance.pool")).to_contain_text("needs")
    button(page, "Undo").click()
    expect(at(page, "talents.endurance.pool")).to_have_text("8D")

    button(page, "Endurance").click()
    expect(button(dialog(page), "Remove")).to_have_count(0)


def test_any_name_stays_text_and_fits_the_narrowest_screen(new_page):
    page = opened(new_page(viewport={"width": 320, "height": 568}), "#/new/odd-talents")
    unfold(page)
    names = ["<img src=x onerror=alert(1)>", "W" * 90, "影の囁き", "همس الظلال"]
    at(page, "name").fill(names[1])
    for name in names:
        page.get_by_label("Name of a new talent").fill(name)
        button(page, "Add talent").click()
        expect(button(page, name)).to_be_visible()
    assert overflow(page)[0] == 0

    button(page, names[0]).click()
    expect(dialog(page).get_by_label("Name")).to_have_value(names[0])
    close(page)
    go_to(page, "Play")
    for name in names:
        expect(page.locator(".tile", has_text=name)).to_be_visible()
    expect(page.locator("main img")).to_have_count(0)
    assert overflow(page)[0] == 0


def test_a_fighter_built_from_blank_is_unhurt_and_fits_a_small_phone(new_page):
    page = opened(new_page(**SMALL_PHONE), "#/new/essence-energy")
    # Folded, all of Build is under three screens, and a search finds a field in any section.
    assert overflow(page)[1] < 2 * SMALL_PHONE["viewport"]["height"]
    find = page.get_by_label("Find on this sheet")
    find.fill("HEALTH max")
    expect(at(page, "might")).to_be_hidden()
    at(page, "health_max").fill("")
    at(page, "health_max").press_sequentially("20")
    find.fill("")
    page.get_by_role("heading", name="Health and essence").tap()
    expect(at(page, "health")).to_have_value("20")

    button(page, "Go to a section").tap()
    assert_accessible(page, "Go to")
    button(dialog(page), "Weapons").tap()
    heading = page.get_by_role("heading", name="Weapons")
    expect(page.locator("summary", has=heading)).to_be_focused()
    expect(heading).to_be_in_viewport()
    for name in ("Longsword of the Drowned Kings", "سيف الصحراء", "村正", "Bow"):
        page.get_by_label("Name of a new weapon").fill(name)
        page.keyboard.press("Enter")
        expect(button(page, name)).to_be_visible()

    go_to(page, "Play")
    expect(at(page, "weapons.bow.damage_roll")).to_have_text("needs Damage")
    for left in ("1", "−1"):
        move(page, "weapons.longsword_of_the_drowned_kings.strike").tap()
        expect(at(page, "actions_left")).to_have_text(left)
    expect(last_step(page).locator(".step-note")).to_have_text(["Actions overspent by 1"])
    assert overflow(page) == (0, 0)
    expect(move(page, "new_round")).to_be_in_viewport(ratio=1)

    # Weapons scroll by themselves, and leave the rest of the fight where it was.
    go_to(page, "Build")
    for name in ("Axe", "Mace", "Sling", "Whip"):
        page.get_by_label("Name of a new weapon").fill(name)
        page.keyboard.press("Enter")
        expect(button(page, name)).to_be_visible()
    go_to(page, "Play")
    move(page, "weapons.whip.strike").tap()
    expect(last_step(page)).to_contain_text("Attack: Whip")
    assert overflow(page) == (0, 0)
    assert barriers(page) == []
