"""Rolls to a stand-in for Discord. `web/features/discord` tests the rest."""

import json

from playwright.sync_api import expect

import pyrules
from tests.browser.access import assert_accessible, layout_faults
from tests.browser.discord_stand_in import WEBHOOK, DiscordStandIn, is_posted
from tests.browser.driving import PHONE, loaded_scripts, wait_for_engine
from tests.browser.keeping import download, go_home, in_database
from tests.browser.live import with_character
from tests.browser.sheets import button, dialog

MARA = pyrules.sample("essence-energy", "mara").character | {"name": "@everyone"}
WHOLE_LIBRARY = "return Promise.all([...tx.objectStoreNames].map((it) => ask(store(it).getAll())))"


def roll(page, total):
    button(page, "Dice tray").click()
    dialog(page).get_by_role("textbox").first.fill(f"1d1 + {total - 1}")
    page.keyboard.press("Enter")
    expect(page.locator(".dock-last")).to_contain_text(str(total))
    expect(dialog(page)).to_have_count(0)


def test_each_roll_is_posted_once_and_only_when_asked(new_page, faults, site_files):
    faults.allow("status of (429|404)")
    page = with_character(new_page([WEBHOOK], **PHONE), "./", MARA)
    discord = DiscordStandIn(page.context)
    sheet = page.url
    roll(page, 41)
    assert "allowed_mentions" not in loaded_scripts(page, site_files)
    go_home(page)
    page.get_by_role("link", name="Rolls to Discord").click()
    page.get_by_label("Webhook address").fill("https://discord.com/channels/1/2")
    page.keyboard.press("Enter")
    assert_accessible(page, "This is not a webhook’s address")
    assert not layout_faults(page)
    page.get_by_label("Webhook address").fill(f" {WEBHOOK} ")
    page.keyboard.press("Enter")
    assert_accessible(page, "will be posted")

    page.goto(sheet)
    discord.refusals = [429]
    with page.expect_response(is_posted):
        roll(page, 42)
    page.reload()
    wait_for_engine(page)
    page.locator(".dock").get_by_role("button", name="Undo").click()
    page.locator(".dock").get_by_role("button", name="Redo").click()
    discord.refusals = [404]
    roll(page, 43)
    assert_accessible(page, "Discord no longer has your webhook")
    roll(page, 44)

    go_home(page)
    kept = [download(page, "Back up everything"), in_database(page, WHOLE_LIBRARY)]
    assert "private-token" not in json.dumps(kept)
    refused, first, last = discord.requests
    assert refused == first
    assert first["url"] == f"{WEBHOOK}?wait=true"
    assert first["allowed_mentions"] == {"parse": []}
    for message, total in ((first, 42), (last, 43)):
        [line] = message["content"].splitlines()
        assert line.startswith("**@\u200beveryone** · ")
        assert f"**{total}**" in line
