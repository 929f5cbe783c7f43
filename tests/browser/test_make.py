"""The game editor. Its logic is tested in tests/make; these follow a designer through the page."""

import re
from pathlib import Path

from playwright.sync_api import expect

from pyrules import load_game
from tests.browser.access import assert_accessible, layout_faults
from tests.browser.keeping import backed_up, download, enter, expect_saved, stored_documents


def press(page, name):
    page.get_by_role("button", name=name, exact=True).locator("visible=true").last.click()


def expect_no_mistakes(page):
    expect(page.locator(".marks")).to_contain_text("No mistakes", timeout=30_000)


def add(page, starter, name):
    press(page, f"Add: {starter}")
    page.get_by_role("dialog").get_by_label("Name").fill(name)
    page.keyboard.press("Enter")
    expect(page.locator(".key-form > header h2")).to_contain_text(name)


def value(page, path):
    return page.locator(f'.sheet-preview [data-path="{path}"]').first


def saved_text(page):
    expect_saved(page)
    (draft,) = stored_documents(page, "draft")
    return draft["files"]["game.toml"]


def downloaded(page, name, folder):
    with page.expect_download() as started:
        press(page, name)
    file = Path(folder) / started.value.suggested_filename
    started.value.save_as(file)
    return file


def test_a_template_becomes_a_game_that_players_can_open(page, tmp_path):
    page.goto("#/")
    page.get_by_role("link", name="Make a game").click()
    assert_accessible(page, "Start from a template")
    page.locator('a[href="#/make/moves"]').click()
    expect_no_mistakes(page)
    assert stored_documents(page, "draft") == []

    # Forms add a number and a formula, and the sheet is real.
    add(page, "Number", "Luck")
    page.go_back()
    add(page, "Formula", "Fortune")
    formula = page.get_by_label("Formula", exact=True)
    formula.fill("bold + lucc")
    expect(page.locator(".key-form")).to_contain_text("Did you mean “luck”?")
    expect(value(page, "bold")).to_be_visible()
    formula.fill("Bold + Lu")
    expect(page.get_by_role("option", name="luck")).to_be_visible()
    formula.press("Enter")
    expect(value(page, "fortune")).to_contain_text("2")
    enter(page, "luck", "3")
    expect(value(page, "fortune")).to_contain_text("5")
    assert_accessible(page, "Fortune")

    # A field follows Undo even while it has the cursor, as it does where a tap moves no focus.
    formula.fill("bold")
    expect(value(page, "fortune")).to_contain_text("2")
    page.locator(".editor-bar").get_by_role("button", name="Undo").dispatch_event("click")
    expect(formula).to_have_value("bold + luck")
    expect(value(page, "fortune")).to_contain_text("5")

    value(page, "fortune").click()
    press(page, "Pin as an example")
    expect(page.locator(".example").last).to_contain_text(re.compile("Fortune is 5.*Holds"))

    # A tap on the sheet leads to the definition, and a rename follows through.
    press(page, "Find a definition")
    value(page, "luck").click()
    expect(page.locator(".key-form > header h2")).to_contain_text("Luck")
    press(page, "Rename")
    page.get_by_label("New name").fill("Charm")
    page.keyboard.press("Enter")
    expect(value(page, "charm")).to_be_visible()
    text = saved_text(page)
    assert 'formula = "bold + charm"' in text
    assert "# Inputs are what a player types or picks." in text

    # The text completes, marks its mistakes, and shares one Undo with the forms.
    press(page, "Show it in the text")
    expect(page.locator(".cm-content")).to_be_focused()
    page.keyboard.press("End")
    page.keyboard.type("\nwits.fracti")
    expect(page.locator(".cm-tooltip-autocomplete")).to_contain_text("fractions")
    expect(page.locator(".cm-lintRange-error")).to_contain_text("wits")
    expect(value(page, "charm")).to_be_visible()
    page.reload()
    expect(page.locator(".marks")).to_contain_text("1 mistake", timeout=30_000)
    expect(value(page, "charm")).to_be_visible()
    for _ in range(2):  # The line break may have been a step of its own.
        if saved_text(page) != text:
            page.locator(".editor-bar").get_by_role("button", name="Undo").click()
            expect_no_mistakes(page)
    assert saved_text(page) == text

    # Lines that arrive at once, or replace a selection, go in as they are.
    page.locator(".cm-content").focus()
    page.keyboard.press("Control+Home")
    page.keyboard.insert_text("# One\n# Two\n")
    page.keyboard.press("Shift+ArrowUp")
    page.keyboard.type("#")
    expect(page.locator(".cm-line").nth(1)).to_have_text("#" + text.partition("\n")[0])

    # A double tap adds one step.
    press(page, "Forms")
    page.locator(".trail button").first.click()
    page.locator(".item-link", has_text="Take harm").click()
    adding = page.get_by_role("button", name="Add: Say something")
    adding.evaluate("button => { button.click(); button.click(); }")
    expect(page.get_by_label("Say", exact=True)).to_have_value("Done.")
    assert saved_text(page).count('say = "Done."') == 1
    assert saved_text(page).startswith("# One\n#" + text[:300])

    # The focus stays with an entry that is moved.
    page.locator(".trail button").first.click()
    page.locator(".item-link", has_text="Parcel").first.click()
    page.get_by_role("button", name="Move One glove up").press("Enter")
    expect(page.get_by_label("Result 3")).to_have_value("One glove")
    expect(page.get_by_role("button", name="Move One glove up")).to_be_focused()

    press(page, "Balance")
    expect(page.locator(".balance-table tr", has_text=re.compile(r"^1"))).to_contain_text("27.78%")
    assert_accessible(page, "Postage due")

    press(page, "Hand out")
    assert_accessible(page, "Try it as a player")
    assert "charm" in load_game(downloaded(page, "Game file", tmp_path)).cells
    offline = downloaded(page, "Page that plays offline", tmp_path)
    page.context.set_offline(True)
    page.goto(offline.as_uri())
    page.get_by_role("button", name="Add this game").click(timeout=30_000)
    page.get_by_role("link", name="Pim Franking").click()
    expect(page.locator('[data-path="harm"]').first).to_be_visible()


def test_on_a_phone_someone_s_broken_file_opens_and_no_text_loses_it(phone):
    phone.goto("#/make")
    text = 'format = 2\nid = "tiny"\ntitle = "Tiny"\nrules.ten.formula = "5 *"\n'
    file = {"name": "game.toml", "mimeType": "text/plain", "buffer": text.encode("utf-16")}
    phone.locator("input[type=file]").set_input_files(file)
    phone.locator(".mark-list").get_by_text("Ten → Formula").click(timeout=30_000)
    phone.get_by_label("Formula", exact=True).fill("5 * 2")
    press(phone, "Sheet")
    expect(value(phone, "ten")).to_contain_text("10")
    assert_accessible(phone, "Ten")

    phone.set_viewport_size({"width": 320, "height": 568})
    phone.context.new_cdp_session(phone).send("Page.setFontSizes", {"fontSizes": {"standard": 24}})
    assert layout_faults(phone) == []
    press(phone, "Game")
    assert layout_faults(phone) == []
    press(phone, "Text")
    phone.locator(".cm-content").focus()
    phone.keyboard.press("Control+End")
    phone.keyboard.insert_text("deep = " + "[" * 50_000)
    expect(phone.locator(".marks")).to_contain_text("nest")
    phone.get_by_role("link", name="Drafts and templates").click()
    expect(phone.get_by_role("link", name="Tiny")).to_be_visible()
    phone.get_by_role("link", name="Tiny").click()
    assert saved_text(phone).endswith("[" * 50_000)
    phone.goto("#/")
    backup = download(phone, "Back up everything")
    assert backed_up(backup, "draft") == stored_documents(phone, "draft")
