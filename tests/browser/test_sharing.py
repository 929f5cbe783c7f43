import textwrap

import pytest
from playwright.sync_api import expect

import pyrules
from pyrules.files import make_link, read_character
from pyrules.view.glance import link_to
from tests.browser.access import barriers, layout_faults
from tests.browser.driving import wait_for_engine
from tests.browser.keeping import (
    MARA,
    build_mara,
    enter,
    expect_capacity,
    expect_saved,
    field,
    hold_python,
    import_file,
    in_database,
    stored_characters,
)
from tests.browser.sheets import button, close, go_to, unfold
from tests.browser.waiting import COPIED_MS, timers_held

PLAIN_HTTP = """
  for (const name of ["clipboard", "locks", "share", "storage"]) delete Navigator.prototype[name];
  delete Crypto.prototype.randomUUID;
  delete Crypto.prototype.subtle;
"""


def test_the_share_tab_copies_a_link_to_the_whole_character_without_secure_apis(page, site_url):
    page.add_init_script(PLAIN_HTTP)
    build_mara(page)
    go_to(page, "Share")
    expect(page.get_by_role("img", name="A QR code of the link to Mara")).to_be_visible()
    with timers_held(page, COPIED_MS):
        button(page, "Copy link").click()
        expect(button(page, "Copied")).to_be_focused()
    go_to(page, "Build")
    notes = page.locator('textarea[data-path="notes"]')
    [stored] = stored_characters(page)
    notes.press("ControlOrMeta+v")
    expect(notes).not_to_have_value("")
    link = notes.input_value()
    assert link.startswith(f"{site_url}#/c/")
    sent = read_character(link)
    assert sent == stored | {"saved": sent["saved"], "lineage": sent["lineage"]}

    notes.fill("".join(chr(0x4E00 + n * n % 20_000) for n in range(1500)))
    go_to(page, "Share")
    too_long = page.locator(".notice").filter(has_text="Send the file instead")
    expect(button(too_long, "Download file")).to_be_visible()
    page.evaluate("() => { print = () => { window.printed = true } }")
    button(page, "Print the sheet").click()
    page.wait_for_function("() => window.printed")
    assert page.url.endswith("/play")


def test_a_cold_link_shows_the_layout_then_a_dated_copy_that_an_edit_keeps(page, site_url):
    release = hold_python(page)
    page.goto(make_link(MARA | {"saved": "2026-03-14T12:00Z"}, site_url) + ").")
    expect(page.get_by_role("progressbar")).to_be_attached()
    expect(page.locator(".waiting-layout [data-path]").first).to_be_visible()
    assert barriers(page) == []
    release()
    expect(page.get_by_text("A copy from Mar 1")).to_be_visible()
    assert stored_characters(page) == []

    go_to(page, "Build")
    enter(page, "might", "5")
    expect_saved(page)
    page.reload()
    expect_capacity(page, 225)
    assert page.url.endswith("#/sheet/mara/build")


def shown_values(page):
    return page.locator(".sheet .page").evaluate("""(page) => [
      ...page.querySelectorAll(".states li, .value, .hint, select, input"),
    ].filter((each) => each.checkVisibility()).map((each) => each.value ?? each.textContent)""")


@pytest.mark.parametrize(
    ("sample", "is_carried"),
    [("essence-energy/mara", False), ("odd-talents/isolde", False), ("odd-talents/isolde", True)],
)
def test_a_link_reads_with_no_python_as_it_does_with_it_and_a_tap_is_kept(
    page, site_url, sample, is_carried
):
    sheet = pyrules.sample(*sample.split("/"))
    if is_carried:
        sheet = pyrules.Sheet(sheet.character | {"game_file": {**sheet.game.spec, "version": "9"}})
    if "fatigue" in sheet.keys():  # noqa: SIM118
        picks = {id: {"entry": id} for id in ("built_tough", "a_touch_of_death")}
        values = sheet.character["values"] | {"fatigue": 4, "health": 7, "mutations": picks}
        sheet = pyrules.Sheet(sheet.character | {"values": values})
    release = hold_python(page)
    page.goto(link_to(sheet, site_url))
    expect(page.locator("h1")).to_have_text(sheet.name)
    expect(page.get_by_role("progressbar")).to_be_attached()
    expect(page.locator(".own-tab")).to_be_attached()
    assert layout_faults(page) == []
    carried = shown_values(page)
    assert len(carried) > 15
    page.locator(".columns button.roll").last.click()
    if sheet.game.id == "odd-talents":  # It first offers the game's open rulings.
        page.get_by_role("dialog").locator("button[type=submit]").click()
    expect_saved(page)
    assert in_database(page, 'return ask(store("sheetViews").count())') == 0

    release()
    wait_for_engine(page)
    expect(page.locator(".sheet[data-pending]")).to_have_count(0)
    expect(page.locator(".dock .step")).to_be_visible()
    assert shown_values(page) == carried


def test_a_link_to_a_character_in_the_library_lets_the_player_choose(page, site_url):
    stronger = make_link(MARA | {"values": {"might": 5, "vitality": 4}}, site_url)
    page.goto(stronger)
    expect(button(page, "Add to library")).to_be_visible()
    other_tab = page.context.new_page()
    other_tab.goto("")
    import_file(other_tab, MARA)
    expect(page.get_by_text("You have another version")).to_be_visible()
    other_tab.close()

    page.goto(make_link(MARA, site_url))
    expect(page.get_by_text("the link has the same")).to_be_visible()
    page.goto(stronger[:-9])
    expect(page.get_by_role("alert")).to_contain_text("cut short")
    page.goto(stronger)
    expect(page.get_by_role("group", name="Might")).to_contain_text("Yours: 3Theirs: 5")
    button(page, "Keep both").click()
    expect(page.locator("h1")).to_have_text("Mara (copy)")
    assert sorted(each["values"]["might"] for each in stored_characters(page)) == [3, 5]

    page.goto("#/")
    button(page, "Import").click()
    elsewhere = make_link(MARA | {"id": "tam", "name": "Tam"}, "https://example.org/")
    page.get_by_label("paste a link").fill("\n> ".join(textwrap.wrap(f"Here: {elsewhere}!", 40)))
    button(page, "Import link").click()
    expect(page.locator("h1")).to_have_text("Tam")


def link_of(device):
    go_to(device, "Share")
    return device.get_by_label("Link to this character").input_value()


def decide(device, choice):
    button(device, choice).click()
    expect(button(device, "View the link’s copy")).to_have_count(0)


def edit(device, path, text):
    go_to(device, "Build")
    unfold(device)
    enter(device, path, text)


def test_laptop_to_phone_and_back_leaves_one_current_character_on_each(page, phone):
    build_mara(page)
    first = link_of(page)
    phone.goto(first)
    edit(phone, "might", "5")
    page.goto(link_of(phone))
    expect(page.locator(".differences tbody tr").first).to_have_text("Might35")
    decide(page, "Update mine")
    edit(page, "vitality", "5")
    expect_capacity(page, 250)

    page.goto(first)
    expect(page.get_by_text("Yours is newer")).to_be_visible()
    assert barriers(page) == []
    button(page, "View the link’s copy").click()
    close(page)

    edit(phone, "might", "6")
    phone.goto(link_of(page))
    expect(phone.get_by_text("You have another version")).to_be_visible()
    assert layout_faults(phone) == []
    decide(phone, "Keep mine")
    page.goto(link_of(phone))
    decide(page, "Update mine")
    go_to(page, "Build")
    expect_capacity(page, (6 + 4) * 25)
    assert stored_characters(page) == stored_characters(phone)
    assert len(stored_characters(page)) == 1

    go_to(page, "Share")
    page.get_by_label("Share as a template").check()
    expect(page.get_by_label("Link to this character")).not_to_have_value(link_of(phone))
    phone.goto(page.get_by_label("Link to this character").input_value())
    button(phone, "Add to library").click()
    expect_saved(phone)
    assert len(stored_characters(phone)) == 2


def test_what_two_devices_changed_is_merged_as_it_stands_at_the_tap(page, phone):
    address = build_mara(page)
    phone.goto(link_of(page))
    edit(phone, "might", "5")
    edit(phone, "agility", "2")
    link = link_of(phone)
    page.goto(link)
    expect(button(page, "Update mine")).to_be_visible()

    other_tab = page.context.new_page()
    other_tab.goto(address)
    edit(other_tab, "vitality", "5")
    edit(other_tab, "agility", "1")
    expect(page.get_by_role("group", name="Agility")).to_contain_text("Yours: 1Theirs: 2")
    expect(page.get_by_role("row", name="Vitality 4 5")).to_be_visible()
    other_tab.close()
    assert barriers(page) == []
    page.get_by_label("Theirs: 2").check()
    decide(page, "Merge")
    go_to(page, "Build")
    expect_capacity(page, (5 + 5) * 25)
    expect(field(page, "agility")).to_have_value("2")
    button(page, "Undo").click()
    expect_capacity(page, (3 + 5) * 25)

    page.goto(link)
    page.get_by_text("any of which you can take").click()
    page.get_by_label("Theirs: 5").check()
    decide(page, "Take what I chose")
    edit(phone, "name", "Mara Vell")
    phone.goto(link_of(page))
    decide(phone, "Merge")
    go_to(phone, "Build")
    expect_capacity(phone, (5 + 5) * 25)
    expect(phone.locator("h1")).to_have_text("Mara Vell")
