"""An evening of each game on a small phone. The figures are worked by hand from the rulebooks."""

import re

from playwright.sync_api import expect

from tests.browser.driving import wait_for_engine
from tests.browser.keyboard import press, type_into
from tests.browser.sheets import (
    BRANNOCH,
    MARA,
    SMALL_PHONE,
    at,
    button,
    close,
    conditions,
    dialog,
    go_to,
    last_step,
    move,
    opened,
    overflow,
    tab,
    turn_to,
    unfold,
)


def answer(page, path, label, text):
    press(move(page, path))
    type_into(dialog(page).get_by_label(label, exact=True), text)
    return dialog(page).locator("[type=submit]")


def submit(confirm):
    press(confirm)
    expect(dialog(confirm.page)).to_be_hidden()


def type_dice(page, faces):
    type_into(page.get_by_label("What the dice show"), f"{faces}\n")
    expect(dialog(page)).to_be_hidden()


def tavern(page):
    """Stamina 3: drunk from 3, blackout from 6, dead from 19. Vitality 4: limits of 4 and 8."""
    press(tab(page, "Vices"))
    for _ in range(2):
        press(move(page, "drinks.ale.drink"))
    expect(page.get_by_text("1 more to Drunk")).to_be_visible()
    expect(at(page, "alcohol")).to_have_text("Sober")
    firewater = move(page, "drinks.firewater.drink")
    press(firewater)
    expect(conditions(page)).to_have_text(["Blackout drunk"])
    for _ in range(3):
        press(firewater)
    expect(firewater).to_contain_text("kills you")
    press(move(page, "end_sitting"))
    expect(at(page, "alcohol")).to_have_text("Sober")

    redleaf = move(page, "substances.redleaf.take")
    for _ in range(2):
        press(redleaf)
    expect(conditions(page)).to_have_text(["Dependent"])
    confirm = answer(page, "take_dose", "Potency", "5")
    expect(confirm).to_contain_text("overdose")
    type_into(dialog(page).get_by_label("Potency"), "4")
    expect(confirm).not_to_contain_text("overdose")
    submit(confirm)
    expect(redleaf).to_contain_text("overdose")
    expect(conditions(page)).to_have_text(["Dependent"])
    doses = page.locator('[data-move$=".wear_off"]')
    for left in (2, 1, 0):
        press(doses.first)
        expect(doses).to_have_count(left)
    expect(conditions(page)).to_have_text(["Dependent"])


def march(page):
    press(tab(page, "Body"))
    for _ in range(3):
        press(move(page, "tire"))
    expect(conditions(page).filter(has_text="Exhausted 1")).to_be_visible()


def test_an_evening_of_essence_and_energy_by_keyboard(new_page):
    page = opened(new_page(**SMALL_PHONE), MARA)
    tavern(page)
    march(page)
    press(tab(page, "Fight"))
    actions, health = at(page, "actions_left"), at(page, "health")

    # Round one. One-Handed 6, less 1 for exhaustion.
    press(button(page, "Dice tray"))
    press(page.get_by_label("I roll real dice"), "Space")
    page.keyboard.press("Escape")
    expect(at(page, "weapons.sword.attack")).to_have_text("1d10+5")
    press(move(page, "weapons.sword.strike"))
    type_dice(page, "7")
    expect(last_step(page)).to_contain_text(re.compile(r"12 .*7 .*\+6 .*−1 Exhaustion"))
    expect(actions).to_have_text("1")
    assert overflow(page) == (0, 0)
    keys = page.locator(".slot[data-move]:visible")
    places = [key.bounding_box() for key in keys.all()]
    press(move(page, "weapons.kick.strike"))
    type_dice(page, "2")
    expect(actions).to_have_text("0")
    assert [key.bounding_box() for key in keys.all()] == places  # Their warnings move none.
    press(move(page, "new_round"))
    press(move(page, "counteraction"))
    submit(answer(page, "take_hit", "Damage", "8"))
    expect(health).to_have_text("15")

    # Round two still pays for the counteraction, and so it does after a reload.
    expect(actions).to_have_text("2")
    press(move(page, "new_round"))
    expect(actions).to_have_text("3")
    expect(page.get_by_role("banner")).to_contain_text(re.compile("saved", re.IGNORECASE))
    page.reload()
    wait_for_engine(page)
    press(button(page, "Undo"))
    expect(actions).to_have_text("2")
    expect(health).to_have_text("15")
    press(move(page, "weapons.sword.strike"))
    type_dice(page, "10")
    expect(move(page, "weapons.kick.strike")).to_contain_text("1 action short")
    assert overflow(page) == (0, 0)
    press(move(page, "new_round"))

    # Round three, in the jerkin: Light Armor 1, −1 for being below novice, −1 for exhaustion.
    press(tab(page, "Gear"))
    press(button(page, "Jerkin"))
    press(tab(page, "Fight"))
    expect(at(page, "defense")).to_have_text("1d10−1")
    assert move(page, "defend").bounding_box()["height"] < 60  # Its modifiers add no lines.
    confirm = answer(page, "take_hit", "Damage", "4")
    press(page.get_by_label("Armor-piercing"), "Space")
    submit(confirm)
    expect(health).to_have_text("11")
    confirm = answer(page, "take_wound", "Pain", "3")
    expect(confirm).to_contain_text("puts you out")
    submit(confirm)
    expect(conditions(page).first).to_have_text("Passed out")
    expect(page.locator(".sheet > [role=status]")).to_contain_text("Passed out")
    assert overflow(page) == (0, 0)


def test_an_evening_of_odd_talents_by_touch(new_page):
    page = opened(new_page(**SMALL_PHONE), BRANNOCH)
    athletics, faces = at(page, "talents.athletics.pool"), last_step(page).locator(".face")

    # Speed 3D + Athletics 3D, less heavy armor's 3D, of which Endurance 5D offsets 2D.
    expect(athletics).to_have_text("5D")
    expect(page.locator(".tile", has=athletics)).to_contain_text("Armor −1D")
    expect(at(page, "talents.strike.pool")).to_have_text("7D")

    athletics.tap()
    dialog(page).get_by_label("d10").check()
    dialog(page).get_by_label("Count successes").check()
    at(dialog(page), "success_target").fill("7")
    button(dialog(page), "Roll").tap()
    expect(faces).to_have_count(5)
    shown = [int(text.split()[0]) for text in faces.all_text_contents()]
    expect(page.locator(".step-total")).to_have_text(str(sum(face >= 7 for face in shown)))
    assert overflow(page) == (0, 0)

    # From here on a roll is one tap, and a bonus lasts for one of them.
    button(page, "Medium").tap()
    expect(athletics).to_have_text("6D")
    button(page, "Dice tray").tap()
    button(page, "+2D").tap()
    button(page, re.compile("Dice tray")).tap()
    page.get_by_label("Any dice").fill("3d1")  # Dice for a pool wait for a pool.
    button(dialog(page), "Roll").tap()
    expect(last_step(page).locator(".step-total")).to_have_text("3")
    athletics.tap()
    expect(faces).to_have_count(8)
    athletics.tap()
    expect(faces).to_have_count(6)

    turn_to(page, "Ad hoc")
    button(page.get_by_role("group", name="Attribute"), "Mind").tap()
    at(page, "mixed_talent").select_option(label="Grit")
    at(page, "mixed_roll").tap()
    expect(faces).to_have_count(4)

    go_to(page, "Build")
    unfold(page)
    at(page, "talents.endurance.dice").fill("1")
    at(page, "armor").select_option("heavy")
    go_to(page, "Play")
    expect(at(page, "talents.acrobatics.pool")).to_have_text("0D")
    at(page, "talents.acrobatics.pool").tap()
    expect(last_step(page)).to_contain_text("No dice to roll. Ask the GM.")

    last_step(page).tap()
    button(dialog(page), "Rolls").tap()
    expect(dialog(page).get_by_role("listitem")).to_have_count(6)
    close(page)
