"""One tap makes one roll, of the dice that its tile shows."""

import re

from playwright.sync_api import expect

from tests.browser.keeping import hold_python, wait_until_done
from tests.browser.sheets import (
    MARA,
    SMALL_PHONE,
    button,
    close,
    dialog,
    last_step,
    move,
    opened,
    use_real_dice,
)
from tests.browser.waiting import DOUBLE_TAP_MS, timers_held


def test_a_roll_is_made_once_and_as_it_is_shown(new_page):
    page = opened(new_page(**SMALL_PHONE, reduced_motion="reduce", service_workers="block"), MARA)
    attack = move(page, "weapons.sword.strike")
    button(page, "Dice tray").tap()
    button(page, "+2").tap()
    expect(attack).to_contain_text("1d10+8")

    # A second attack would be the last step, and would have no bonus.
    with timers_held(page, DOUBLE_TAP_MS):
        attack.dblclick(delay=75)
    expect(attack).to_contain_text("1d10+6")
    last_step(page).click()
    expect(dialog(page).get_by_text("Attack: Sword", exact=True)).to_have_count(1)
    close(page)

    button(page, re.compile("^Sword$")).first.tap()
    expect(dialog(page).locator(".roll", has_text="Attack")).to_have_count(1)
    expect(move(dialog(page), "weapons.sword.strike")).to_contain_text("2 actions")
    close(page)

    use_real_dice(page)
    wait_until_done(page)
    release = hold_python(page)
    page.reload()
    move(page, "defend").tap()
    page.get_by_label("What the dice show").fill("7")
    page.keyboard.press("Enter")
    release()
    expect(last_step(page).locator(".step-total")).to_have_text("11")
