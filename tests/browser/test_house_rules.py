import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.access import assert_accessible, barriers
from tests.browser.driving import PHONE
from tests.browser.keeping import (
    MARA,
    backup_of,
    download,
    import_file,
)
from tests.browser.sheets import at, button, close, dialog, go_to, last_step, opened, tab, unfold

CAMPAIGN = json.loads((Path(__file__).parents[1] / "campaign/campaign-format-1.json").read_bytes())
IVO = MARA | {"id": "ivo", "name": "Ivo", "values": {"might": 5, "vitality": 5}}
NARROW = {"viewport": {"width": 320, "height": 640}}


@pytest.fixture
def gm(page):
    """Mara and Ivo in the library. By the book they carry 175 and 250."""
    import_file(opened(page, "#/"), backup_of(MARA, IVO))
    button(page, "Done").click()
    return page


def preview(page):
    return page.get_by_role("region", name="What it would do")


def expect_capacity(page, id, pounds):
    page.goto(f"#/sheet/{id}/build")
    expect(page.get_by_role("heading", level=1)).to_have_text(id.title())
    unfold(page)
    expect(at(page, "carry_capacity")).to_contain_text(str(pounds))


def accept_for_both(page):
    import_file(page, CAMPAIGN)
    for name in ("Ivo", "Mara"):
        page.get_by_role("checkbox", name=name).check()
    button(page, "Accept for 2 characters").click()
    expect(page.get_by_label("Campaign name")).to_have_value("The Sält Road")


def test_a_rule_is_changed_by_keyboard_and_reaches_a_player_only_when_accepted(gm, new_page):
    gm.goto("#/sheet/mara/build")
    at(gm, "carry_capacity").click()
    button(gm, "House rule").click()
    formula = gm.get_by_label("Formula", exact=True)
    formula.fill("migth * 50")
    expect(formula).to_have_accessible_description(re.compile("Did you mean “might”"))
    formula.fill("50 * vita")
    expect(gm.get_by_role("option", name="vitality Vitality").first).to_be_visible()
    assert barriers(gm) == []
    formula.press("Enter")
    expect(formula).to_have_value("50 * vitality")
    expect(preview(gm).get_by_role("row", name="Carry capacity")).to_contain_text("200")
    formula.press("Enter")
    expect(dialog(gm)).to_have_count(1)
    expect(dialog(gm)).to_contain_text("House rule: Carry capacity")
    close(gm)
    expect(at(gm, "carry_capacity")).to_contain_text("200")
    for step, pounds in (("Undo", "175"), ("Redo", "200")):
        button(gm, step).click()
        expect(at(gm, "carry_capacity")).to_contain_text(pounds)
    go_to(gm, "Share")
    button(gm, "Open the campaign").click()
    link = gm.get_by_label("Link to this campaign").input_value()

    player = new_page(**NARROW)
    import_file(opened(player, "#/"), IVO)
    expect(player.get_by_role("heading", level=1)).to_have_text("Ivo")
    player.goto("#/sheet/ivo/build")
    unfold(player)
    at(player, "vitality").fill("6")
    expect(at(player, "carry_capacity")).to_contain_text("275")
    player.goto(link)
    expect(preview(player).get_by_role("row", name="Carry capacity")).to_contain_text("300")
    assert barriers(player) == []
    expect_capacity(player, "ivo", 275)
    player.goto(link)
    button(player, "Accept for 1 character").click()
    expect(last_step(player)).to_contain_text("Accepted the rules of Our Essence & Energy table")
    expect_capacity(player, "ivo", 300)
    player.goto(gm.url)
    expect(player.get_by_label("Link to this campaign")).to_be_visible()
    assert barriers(player) == []


def test_a_campaign_needs_no_character_and_reaches_an_iphones_installed_app(page, new_page):
    page.goto("")
    button(page, "Start a campaign").click()
    assert_accessible(page, "Start the campaign")
    button(page, "Start the campaign").click()
    button(page, "Change a rule").click()
    page.get_by_label("What to change").select_option(label="Carry capacity")
    expect(page.get_by_label("Name of the house rule")).to_have_value("Carry capacity")
    page.get_by_label("Formula", exact=True).fill("might * 99")
    button(page, "Save house rule").click()
    expect(dialog(page)).to_have_count(0)
    for step, shown in (("Undo", "No house"), ("Undo", "undone the start"), ("Redo", "No house")):
        button(page, step).click()
        expect(page.get_by_text(shown)).to_be_visible()
    address = page.get_by_label("Link to this campaign")
    by_the_book = address.input_value()
    button(page, "Redo").click()
    expect(address).not_to_have_value(by_the_book)
    link = address.input_value()

    phone = new_page(**PHONE, permissions=["clipboard-read", "clipboard-write"])
    phone.add_init_script("navigator.standalone = false")
    phone.goto(link)
    phone.get_by_text("Open it in the installed app").click()
    button(phone, "Copy link").click()
    phone.evaluate("navigator.standalone = true")
    phone.goto("#/")
    expect(button(phone, "Import")).to_be_in_viewport()
    button(phone, "Import").click()
    button(phone, "Paste").click()
    button(dialog(phone), "New character").click()
    expect(phone).to_have_url(re.compile("campaigns/.*/create"))
    phone.goto(phone.url.replace("/create", "/new"))
    unfold(phone)
    expect(at(phone, "carry_capacity")).to_contain_text("99")
    phone.goto("#/")
    expect(phone.get_by_text("This is the installed app")).to_be_visible()


def test_a_change_and_its_undoing_reach_the_whole_campaign(gm):
    accept_for_both(gm)
    expect_capacity(gm, "mara", 210)
    at(gm, "carry_capacity").click()
    button(gm, "Edit house rule").click()
    gm.get_by_label("Formula", exact=True).fill("might * 100")
    expect(preview(gm).get_by_role("listitem").filter(has_text="Ivo")).to_contain_text("500")
    button(gm, "Save house rule").click()
    expect(preview(gm)).to_have_count(0)
    expect(dialog(gm)).to_have_count(1)
    expect_capacity(gm, "ivo", 500)
    expect_capacity(gm, "mara", 300)
    gm.reload()
    button(gm, "Undo").click()
    expect_capacity(gm, "ivo", 300)
    gm.goto("#/campaigns/saltmarsh")
    expect(gm.get_by_text("(might + vitality) * 30")).to_be_visible()

    gm.get_by_label("Halves").select_option("down")
    expect(dialog(gm).get_by_role("row", name="Pain tolerance")).to_contain_text("3")  # Ivo's.
    button(gm, "Cancel").click()
    expect(gm.get_by_label("Halves")).to_have_value("up")
    gm.get_by_label("Halves").select_option(label="Each player chooses")
    expect(dialog(gm)).to_contain_text("Halves: left open")
    button(gm, "Use this ruling").click()
    expect(dialog(gm)).to_have_count(0)
    expect(gm.get_by_label("Halves")).to_have_value("")
    gm.get_by_label("Halves").select_option("down")
    button(gm, "Use this ruling").click()
    button(gm, "Undo").click()
    expect(gm.get_by_label("Halves")).to_have_value("")
    gm.get_by_label("Campaign name").fill("The Bogs")
    gm.keyboard.press("Enter")
    expect(gm.get_by_role("status").filter(has_text="Renamed the campaign")).to_be_visible()

    gm.goto("#/")
    import_file(gm, CAMPAIGN)
    expect(dialog(gm)).to_contain_text("You have another version")
    button(gm, "Keep mine").click()
    expect(gm.get_by_label("Campaign name")).to_have_value("The Bogs")
    button(gm, "Leave: Ivo").click()
    button(dialog(gm), "Leave").click()
    expect(button(gm, "Join: Ivo")).to_be_visible()
    expect_capacity(gm, "ivo", 250)
    expect(at(gm, "pain_tolerance")).to_have_text("4")  # Halves still round up.


def test_a_member_follows_in_another_tab_and_keeps_a_row_whose_entry_is_undone(gm):
    accept_for_both(gm)
    button(gm, "Add a list entry").click()
    dialog(gm).get_by_label("List").select_option(label="Gear")
    dialog(gm).get_by_label("Weight each").fill("7.5")  # Only Gear's form has this.
    gm.get_by_label("Name", exact=True).fill("Bog lantern")
    button(gm, "Save entry").click()
    expect(dialog(gm)).to_have_count(0)

    player = gm.context.new_page()
    expect_capacity(opened(player, "#/"), "mara", 210)
    button(player, "Pick a ready-made item").click()
    button(player, "Add Bog lantern").click()
    close(player)
    expect(at(player, "load")).to_contain_text("7.5")

    button(gm, "Undo").click()
    expect(gm.get_by_role("status").filter(has_text="Undone: List entry")).to_be_visible()
    button(gm, "Remove Strong backs").click()
    button(dialog(gm), "Remove").click()
    expect(at(player, "carry_capacity")).to_contain_text("175")
    expect(at(player, "load")).to_contain_text("7.5")
    player.reload()
    expect_capacity(player, "mara", 175)
    button(gm, "Undo").click()
    expect(at(player, "carry_capacity")).to_contain_text("210")

    # Ivo has not been touched since he joined, and the campaign goes for good.
    button(gm, "Redo").click()
    button(gm, "Move to the bin").click()
    expect(gm).to_have_url(re.compile("#/$"))
    gm.goto("#/bin")
    gm.get_by_role("button", name=re.compile("Empty the bin")).click()
    button(dialog(gm), "Delete for good").click()
    expect(gm.get_by_text("The Sält Road")).to_have_count(0)
    expect_capacity(gm, "ivo", 250)


def test_creatures_follow_a_changed_campaign_and_new_ones_start_with_it(gm):
    def add_creature(name):
        button(gm, "Add a creature").click()
        dialog(gm).get_by_label("Name", exact=True).fill(name)
        expect(dialog(gm).get_by_label("Rules")).to_have_count(0)  # There is only one version.
        button(gm, "Add to the screen").click()

    accept_for_both(gm)
    gm.goto("#/party/friday")
    button(gm, "Add characters").click()
    dialog(gm).get_by_label("Ivo").check()
    button(gm, "Add to the screen").click()
    add_creature("Wolf")
    gm.goto("#/campaigns/saltmarsh")
    gm.get_by_label("Halves").select_option("down")
    button(gm, "Use this ruling").click()
    expect(dialog(gm)).to_have_count(0)

    gm.goto("#/party/friday")
    add_creature("Boar")
    button(gm, "More for Wolf").click()
    button(gm, "Whole sheet").click()
    expect(dialog(gm)).to_contain_text("Wolf")
    close(gm)
    expect(gm.get_by_text("Not everyone plays")).to_have_count(0)
    for undone in ("Added Boar", "Halves"):
        button(gm, "Undo").click()
        expect(last_step(gm)).to_contain_text(f"Undone: {undone}")
    gm.goto("#/campaigns/saltmarsh")
    expect(gm.get_by_label("Halves")).to_have_value("up")


def test_additions_are_played_with_removed_undone_and_backed_up(gm):
    accept_for_both(gm)
    button(gm, "Add a roll").click()
    gm.get_by_label("Name", exact=True).fill("Morale")
    gm.get_by_label("Formula", exact=True).fill("2d6 + Nerve")
    button(gm, "Add: Outcome").click()
    gm.get_by_role("dialog", name="New outcome").get_by_label("Name").fill("Holds")
    gm.keyboard.press("Enter")
    button(gm, "Build When").click()
    gm.get_by_label("It holds when").select_option(label="At least … dice show … or more")
    assert_accessible(gm, "As a formula")
    button(gm, "Use it").click()
    expect(gm.get_by_label("When", exact=True)).to_have_value("face(roll, 2) >= 5")
    button(gm, "Save house rule").click()
    button(gm, "Remove Nerve").click()
    expect(dialog(gm)).to_contain_text("Removes the house rule “Morale”")
    assert barriers(gm) == []
    button(dialog(gm), "Remove").click()
    expect(gm.locator(".house-rules").get_by_text("Morale")).to_have_count(0)
    expect(dialog(gm)).to_have_count(0)
    button(gm, "Undo").click()
    expect(gm.locator(".house-rules").get_by_text("Morale")).to_be_visible()
    expect(dialog(gm)).to_have_count(0)

    button(gm, "From a spreadsheet").click()
    dialog(gm).get_by_label("List").select_option(label="Gear")
    gm.get_by_label("Paste cells").fill("Name\tWeight\nBog lantern\theavy")
    expect(preview(gm)).to_contain_text("Line 2 · Bog lantern · Weight")
    assert barriers(gm) == []
    file = {"name": "gear.csv", "mimeType": "text/csv", "buffer": b"Name,Weight\r\nBog lantern,2"}
    dialog(gm).locator("[type=file]").set_input_files(file)
    expect(preview(gm)).to_have_text("New (1): Bog lantern")
    button(gm, "Apply").click()
    button(gm, "Edit Gear of our table").click()
    gm.get_by_label("Entry", exact=True).select_option(label="Bog lantern")
    expect(gm.get_by_label("Name", exact=True)).to_have_value("Bog lantern")
    dialog(gm).get_by_label("Weight each").fill("7.5")
    button(gm, "Save entry").click()
    expect(dialog(gm)).to_have_count(0)
    saved = download(gm, "Download file")
    assert "rules.morale" in saved["house_rules"]

    gm.get_by_role("link", name="New character").click()
    expect(gm).to_have_url(re.compile("create"))
    gm.goto("#/campaigns/saltmarsh/new")
    expect(at(gm, "morale")).to_have_text("2d6+2")
    button(gm, "Pick a ready-made item").click()
    assert_accessible(gm, "Pole")
    button(gm, "Add Bog lantern").click()
    close(gm)
    expect(at(gm, "load")).to_contain_text("7.5")
    gm.set_viewport_size({"width": 320, "height": 640})
    go_to(gm, "Play")
    for name in ("Fight", "House", "Notes"):
        expect(tab(gm, name)).to_be_in_viewport(ratio=1)
    gm.goto("#/")
    documents = download(gm, "Back up everything")["documents"]
    [kept] = (each["data"] for each in documents if each["kind"] == "campaign")
    assert kept["house_rules"] == saved["house_rules"]
