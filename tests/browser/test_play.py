"""At the table: odds, the dice tray, the keyboard, and how little a tap redraws."""

import re

from playwright.sync_api import expect

from tests.browser.access import barriers
from tests.browser.driving import without_python
from tests.browser.keyboard import tab_to
from tests.browser.sheets import (
    MARA,
    SMALL_PHONE,
    TAMSIN,
    at,
    button,
    close,
    conditions,
    dialog,
    enter_dice,
    last_step,
    move,
    opened,
    tab,
    turn_to,
    use_real_dice,
)
from tests.browser.waiting import DOUBLE_TAP_MS, timers_held


def test_odds_are_exact_and_set_beside_their_what_ifs(page):
    opened(page, MARA)
    odds = dialog(page)
    button(page, "Why, and odds: Defense").click()
    button(odds, "Odds").click()
    # 1d12+4 makes 11 on half its faces. It beats 1d10+4 in 11 + 10 + … + 2 = 65 of 120 ways.
    odds.get_by_label("Target").fill("11")
    expect(odds.get_by_text("to meet it")).to_contain_text("50.00%")
    odds.get_by_label("Opposing roll").fill("1d10+4")
    expect(odds.get_by_text("to win")).to_contain_text("13/24")
    # In the jerkin it is a bare 1d10, which wins in 5 + 4 + … + 1 = 15 of 100.
    expect(odds.get_by_role("row", name="Jerkin")).to_contain_text("15.00%")
    odds.get_by_text("As a table").click()
    expect(odds.locator("figure tbody tr")).to_have_count(12)
    close(page)

    button(page, "Dice tray").click()
    page.get_by_label("Any dice").fill("6d6>5")
    page.keyboard.press("Enter")
    expect(odds.get_by_role("alert")).to_contain_text("cs>=5")
    page.get_by_label("Any dice").fill("4D6 kh3")
    page.keyboard.press("Enter")
    expect(last_step(page).locator(".face")).to_have_count(4)
    expect(last_step(page).locator(".dropped")).to_have_count(1)


def test_real_dice_are_checked_and_can_make_a_critical_defense(page):
    opened(page, TAMSIN)
    use_real_dice(page)
    move(page, "defend").click()
    expect(dialog(page)).to_contain_text("2d6+5")
    page.get_by_label("What the dice show").fill("13")
    page.keyboard.press("Enter")
    expect(dialog(page).get_by_role("alert")).to_contain_text("12")
    assert barriers(page) == []
    enter_dice(page, "5 6")
    expect(last_step(page)).to_contain_text(re.compile("16 .*Critical defense"))

    button(page, "Dice tray").click()
    button(page, "+2").click()
    button(page, re.compile("Dice tray")).click()
    page.get_by_label("Any dice").fill("2d6")
    button(dialog(page), "Odds").click()
    expect(dialog(page)).to_contain_text("mean 9")
    button(dialog(page), "Back").click()
    button(dialog(page), "Roll").click()
    expect(dialog(page)).to_contain_text("Roll 2d6+2")
    enter_dice(page, "1 4")
    expect(page.locator(".dock .step-total")).to_have_text("7")


def test_steps_are_announced_and_keys_take_them_back(page):
    opened(page, MARA)
    keys, spoken = page.keyboard, page.locator(".sheet > [role=status]")
    tab_to(move(page, "weapons.sword.strike"))
    keys.press("Enter")
    expect(spoken).to_contain_text(re.compile(r"Sword.*= \d+"))

    tab_to(move(page, "take_hit"))
    keys.press("Space")
    expect(page.get_by_label("Damage", exact=True)).to_be_focused()
    keys.type("23\n")
    expect(conditions(page)).to_have_text(["No health left"])
    expect(spoken).to_contain_text("No health left")
    expect(move(page, "take_hit")).to_be_focused()

    keys.press("Control+z")
    expect(at(page, "health")).to_have_text("20")
    keys.press("Control+Shift+z")
    expect(at(page, "health")).to_have_text("0")


def test_one_gesture_is_one_act_and_back_returns_to_what_was_left(new_page):
    page = new_page(**SMALL_PHONE)
    page.goto("")
    opened(page, MARA)
    move(page, "take_hit").tap()
    page.get_by_label("Damage", exact=True).fill("8")
    confirm = dialog(page).locator("[type=submit]")
    confirm.tap(trial=True)
    box = confirm.bounding_box()
    spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    with timers_held(page, DOUBLE_TAP_MS):
        page.touchscreen.tap(*spot)
        expect(dialog(page)).to_be_hidden()
        page.evaluate("addEventListener('click', ({ target }) => { window.second = target; })")
        page.touchscreen.tap(*spot)
        page.wait_for_function("() => window.second")
    assert page.evaluate("second.closest('a, button')") is None
    expect(at(page, "health")).to_have_text("15")

    turn_to(page, "Skills")
    button(page, "Dice tray").tap()
    page.get_by_label("Any dice").fill("3d8")
    button(dialog(page), "Odds").tap()
    expect(dialog(page)).to_contain_text("mean 13.5")
    page.go_back()
    expect(page.get_by_label("Any dice")).to_have_value("3d8")
    page.go_back()
    expect(dialog(page)).to_be_hidden()
    assert "#/sheet/" in page.url

    # A dialog that was closed by its button costs no Back.
    use_real_dice(page)
    page.evaluate("scrollTo(0, 300)")
    page.get_by_role("link", name="Library").dispatch_event("click")
    expect(page.get_by_role("link", name="Mara Thorne").first).to_be_visible()
    for come_back in (page.go_back, page.reload):
        come_back()
        expect(tab(page, "Skills")).to_have_attribute("aria-pressed", "true")
        page.wait_for_function("() => scrollY === 300")
    address = page.url
    page.go_back()
    expect(page).not_to_have_url(re.compile("#/s"))

    later = page.context.new_page()
    later.goto(address)
    button(later, "Dice tray").tap()
    expect(later.get_by_label("I roll real dice")).to_be_checked()


def test_nothing_moves_for_those_who_ask_for_less_motion(page):
    opened(page, MARA)
    # With its clock stopped, the page keeps every animation listed, however short.
    page.context.new_cdp_session(page).send("Animation.setPlaybackRate", {"playbackRate": 0})
    move(page, "defend").click()
    expect(last_step(page)).to_contain_text("Defense")
    last_step(page).click()
    expect(dialog(page)).to_be_visible()
    moving = """document.getAnimations()
      .filter(({ effect }) => effect.getComputedTiming().duration > 0)
      .map(({ effect }) => effect.target.classList[0])"""
    assert {"face", "dialog"} <= set(page.evaluate(moving))
    page.emulate_media(reduced_motion="reduce")
    assert page.evaluate(moving) == []


def test_a_tap_touches_only_what_it_changes(page):
    opened(page, MARA)
    page.evaluate(
        """() => {
          window.touched = 0;
          const observer = new MutationObserver((records) => { touched += records.length; });
          const all = { subtree: true, childList: true, attributes: true, characterData: true };
          for (const section of document.querySelectorAll(".wide")) observer.observe(section, all);
        }"""
    )
    move(page, "counteraction").click()
    expect(at(page, "actions_left")).to_have_text("2")
    assert page.evaluate("touched") == 0
    for _ in range(3):
        move(page, "tire").click()
    expect(at(page, "skills.one_handed.check")).to_have_text("1d10+5")
    assert page.evaluate("touched") > 0

    # A pip fills up to itself, and the last full one empties.
    pips = page.get_by_role("group", name="Actions").get_by_role("button")
    for pip, left in ((2, "3"), (0, "1"), (0, "0")):
        pips.nth(pip).click()
        expect(at(page, "actions_left")).to_have_text(left)


def test_the_screen_is_held_awake_only_on_request(page):
    page.add_init_script(
        """window.locks = 0;
        navigator.wakeLock.request = async () => {
          // As Safari does.
          if (!window.tapped) throw new DOMException("It takes a tap.", "NotAllowedError");
          return locks++, { release: () => locks-- };
        };
        Object.defineProperty(UserActivation.prototype, "isActive", { get: () => window.tapped });
        addEventListener("click", () => { window.tapped = true; }, true);"""
    )
    without_python(page).goto(MARA)
    button(page, "Dice tray").click()
    awake = page.get_by_label("Keep the screen awake")
    assert page.evaluate("locks") == 0
    awake.check()
    page.wait_for_function("() => locks === 1")
    page.reload()
    button(page, "Dice tray").click()
    page.wait_for_function("() => locks === 1")
    awake.uncheck()
    page.wait_for_function("() => locks === 0")
