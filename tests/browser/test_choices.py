"""Taking a level on a phone: the preview, the choices that follow, and what the sheet keeps."""

from playwright.sync_api import expect

from pyrules.files import make_link
from tests.browser.access import barriers, layout_faults
from tests.browser.sheets import at, button, close, dialog, go_to, last_step, move, opened
from tests.browser.waiting import DOUBLE_TAP_MS, timers_held
from tests.games.templates.playing import sample_of


def test_a_level_is_previewed_chosen_for_and_taken_back(phone, site_url):
    page = opened(phone, make_link(sample_of("classes").character, site_url))
    panel = dialog(page)

    def tap(option):
        panel.locator(f"[data-option={option}]").click()

    go_to(page, "Build")
    with timers_held(page, DOUBLE_TAP_MS):
        move(page, "level_up").dblclick()
    tap("kindler")
    expect(panel).to_contain_text("Full health 16 → 20")
    assert barriers(page) + layout_faults(page) == []
    button(panel, "Confirm").click()
    expect(panel).to_contain_text("Kindler 4: Growth")
    close(page)

    page.reload()
    page.locator(".waiting-choice").click()
    tap("wits")
    expect(panel).to_contain_text("1 left")
    tap("wits")
    expect(panel).to_contain_text("Wits 3 → 5")
    button(panel, "Confirm").click()
    expect(last_step(page)).to_contain_text("Kindler 4: Wits +2")
    expect(page.locator(".levels")).to_contain_text("Growth: Wits +2")
    assert barriers(page) + layout_faults(page) == []

    button(page, "Undo").click()
    expect(page.locator(".waiting-choice")).to_be_visible()
    expect(at(page, "level")).to_have_text("4")
