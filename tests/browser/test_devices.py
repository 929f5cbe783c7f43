"""Paired devices, through the real relay. `web/features/devices/sync` tests the rest."""

import json
from base64 import b64decode

from playwright.sync_api import expect

import pyrules
from tests.browser.access import assert_accessible, layout_faults
from tests.browser.discord_stand_in import WEBHOOK, DiscordStandIn, is_posted
from tests.browser.driving import PHONE, loaded_scripts, wait_for_engine
from tests.browser.keeping import (
    MARA,
    enter,
    expect_saved,
    field,
    go_home,
    listed,
    stored_characters,
    stored_documents,
)
from tests.browser.live import (
    accept_pairing,
    add_wolf,
    bar,
    card,
    hit,
    invitation,
    join,
    pairing_link,
    start_campaign,
    with_character,
)
from tests.browser.sheets import at, button, dialog, go_to, last_step, move, opened, unfold
from tests.browser.waiting import wait_until
from tests.site.relay_client import stored_events

TRAITOR = MARA | {"name": "Mara Thorne", "notes": "I am the traitor"}


def expect_in_step(*pages):
    for page in pages:
        expect(page.get_by_text("In step.", exact=True)).to_be_visible()


def test_two_devices_pair_clash_and_unpair(new_page, host, faults, site_files):
    faults.allow("WebSocket connection to")
    laptop, phone = new_page([host.url]), new_page([host.url], **PHONE, color_scheme="dark")
    sockets = []
    for page in (laptop, phone):
        page.on("websocket", lambda socket: sockets.append(socket))
    go_to(with_character(laptop, host.url, TRAITOR), "Build")
    sheet = laptop.url
    go_home(laptop)
    assert "compare_lineages" not in loaded_scripts(laptop, site_files)
    laptop.get_by_role("link", name="Pair a device").click()
    assert_accessible(laptop, "Paired devices keep")
    assert sockets == []
    button(laptop, "Pair a device").click()
    link = laptop.get_by_label("Link that pairs a device", exact=True).input_value()
    assert_accessible(laptop, "All your changes have reached a relay")
    assert "compare_lineages" in loaded_scripts(laptop, site_files)

    button(opened(phone, host.url), "Import").click()
    phone.get_by_label("Or paste a link").fill(link)
    button(phone, "Import link").click()
    assert_accessible(phone, "Go on only if you made this link")
    assert len(sockets) == 1
    button(phone, "Pair with my other device").click()
    expect_in_step(phone, laptop)
    assert phone.url == f"{host.url}#/devices"

    # The newer tab speaks for the laptop, and the first still shows how things stand.
    tab = opened(laptop.context.new_page(), sheet)
    phone.goto(sheet)
    unfold(phone)
    enter(phone, "might", "5")
    expect(field(tab, "might")).to_have_value("5")
    expect_in_step(laptop)

    host.relay.close()
    expect(laptop.get_by_text("No relay answers")).to_be_visible()
    for page, might in ((tab, "6"), (phone, "7")):
        enter(page, "might", might)
        expect_saved(page)
    expect(laptop.get_by_text("Still to arrive there")).to_be_visible()
    host.start_relay()
    assert_accessible(phone, "You also changed this character on another device")
    phone.get_by_role("link", name="Compare").click()
    assert_accessible(phone, "Neither device’s character changes")
    assert not layout_faults(phone)
    assert_accessible(laptop, "Neither device’s character changes")
    button(phone, "Merge").click()
    expect(field(tab, "might")).to_have_value("7")
    expect_in_step(phone, laptop)
    tab.close()
    phone.get_by_label("What the others call it").fill("Old phone")
    phone.keyboard.press("Enter")
    laptop.get_by_role("heading", name="Old phone").wait_for()

    wiped = new_page([host.url], **PHONE)
    phone.close()
    accept_pairing(wiped, link)
    wait_for_engine(wiped)
    wiped.get_by_role("link", name="Go to the library").click()
    expect(listed(wiped)).to_have_text(["Mara Thorne"])

    lost = laptop.locator("section.card").filter(has_text="Old phone")
    expect(laptop.locator("section.card")).to_have_count(2)
    button(lost, "Remove").click()
    button(lost, "Remove").click()
    expect(laptop.locator("section.card")).to_have_count(1)
    expect_in_step(laptop)

    button(laptop, "Unpair this device").click()
    button(laptop, "Unpair this device").click()
    wiped.get_by_role("link", name="No longer paired").click()
    assert_accessible(wiped, "no longer paired with “Computer”")
    expect(button(laptop, "Stop trying")).to_have_count(0)
    laptop.wait_for_function("() => !Object.keys(localStorage).some((key) => /pairing/.test(key))")

    events = stored_events(host.port)
    stored = json.dumps([event["tags"] for event in events]).encode()
    stored += b"".join(b64decode(event["content"]) for event in events)
    assert len(events) >= 6
    for word in ("Thorne", "traitor", "essence", "character", "Computer", "items"):
        assert word.encode() not in stored


def test_paired_devices_at_a_live_table_do_and_post_everything_once(new_page, host):
    gm, tablet, phone, laptop = pages = [new_page([host.url, WEBHOOK]) for _ in range(4)]
    discord = DiscordStandIn(*(page.context for page in pages))
    for page in pages:
        page.goto(f"{host.url}#/discord")
        page.get_by_label("Webhook address").fill(WEBHOOK)
        page.keyboard.press("Enter")
        page.get_by_label("Post rolls that involve").check()
        page.goto(f"{host.url}#/")
    for first, second in ((gm, tablet), (phone, laptop)):
        accept_pairing(second, pairing_link(first))
    with_character(phone, f"{host.url}#/", pyrules.sample("essence-energy", "mara").character)
    start_campaign(gm, f"{host.url}#/")
    button(gm, "Go live").click()
    join(phone, invitation(gm), "Mara Thorne")
    add_wolf(gm)
    wait_until(lambda: stored_documents(tablet, "party"), "the tablet has the GM's screen")
    wait_until(lambda: stored_characters(laptop), "the laptop has Mara")
    tablet.goto(gm.url)
    laptop.goto(phone.url)
    assert_accessible(laptop, "passes on changes but not rolls")

    sheets = [card(gm, "Mara Thorne"), card(tablet, "Mara Thorne"), phone, laptop]
    for page, sheet, health in zip(pages, sheets, (18, 16, 14, 12), strict=True):
        expect(at(sheet, "health")).to_have_text(str(health + 2))
        hit(page, sheet, 5)
        for each in sheets:
            expect(at(each, "health")).to_have_text(str(health))

    move(phone, "weapons.sword.strike").click()
    with phone.expect_response(is_posted):
        button(dialog(phone), "Wolf").click()
    expect(last_step(phone)).to_contain_text("At Wolf")
    bar(phone).click()
    phone.get_by_label("Roll in secret").click()
    expect(phone.get_by_label("Roll in secret")).to_be_checked()
    expect(laptop.get_by_text("Roll in secret is on")).to_be_visible()
    move(laptop, "defend").click()
    # This reaches each device after the attack has.
    hit(laptop, laptop, 5)
    for each in sheets:
        expect(at(each, "health")).to_have_text("10")
    [post] = discord.requests
    assert "Sword" in post["content"]
