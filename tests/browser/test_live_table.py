"""Journeys through the real relay. `web/features/table/session` tests the rest."""

import json
import re
from base64 import b64decode
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

import pyrules
from pyrules.site.relay import running_relay
from pyrules.site.relay_list import served_relay
from pyrules.site.server import SiteServer
from tests.browser.access import assert_accessible, layout_faults
from tests.browser.driving import PHONE, running, wait_for_engine
from tests.browser.live import (
    bar,
    card,
    expect_connected,
    hit,
    invitation,
    join,
    start_campaign,
    with_character,
)
from tests.browser.sheets import at, button, close, dialog, last_step, move
from tests.site.relay_client import stored_events

# Mara has 20 health and stops 3 of each hit. Tamsin has 14, and stops none.
MARA = pyrules.sample("essence-energy", "mara").character | {"notes": "I am the traitor"}
TAMSIN = pyrules.sample("essence-energy", "tamsin").character


class Host:
    """What `pyrules serve` runs."""

    def __init__(self, server, url):
        self.server, self.url, self.relay = server, url, ExitStack()
        self.start_relay()

    def start_relay(self):
        self.port = self.relay.enter_context(running_relay("127.0.0.1"))
        self.server.own = served_relay(self.port, self.url)


@pytest.fixture
def host(site_files):
    server = SiteServer(site_files, "127.0.0.1", 0)
    with running(server) as url:
        host = Host(server, url)
        with host.relay:
            yield host


def add_wolf(gm):
    button(gm, "Add a creature").click()
    for name, text in {"name": "Wolf", "health_max": "7341"}.items():
        gm.locator(f'[name="{name}"]').fill(text)
    gm.keyboard.press("Enter")
    expect(dialog(gm)).to_have_count(0)


def test_an_evening_at_a_live_table(new_page, host):
    gm = new_page([host.url])
    mara = with_character(new_page([host.url], **PHONE), host.url, MARA)
    tamsin = with_character(new_page([host.url], **PHONE, color_scheme="dark"), host.url, TAMSIN)
    start_campaign(gm, host.url)
    button(gm, "Go live").click()
    assert_accessible(gm, "Nobody has joined yet")
    link = invitation(gm)
    mara.goto(link)
    assert_accessible(mara, "Join as Mara Thorne")
    join(mara, link, "Mara Thorne")
    join(tamsin, link, "Tamsin Reed")
    add_wolf(gm)

    hit(mara, mara, 5)
    expect(at(card(gm, "Mara Thorne"), "health")).to_have_text("18")
    hit(gm, card(gm, "Mara Thorne"), 7)
    expect(at(mara, "health")).to_have_text("14")
    button(mara, re.compile("^Undo GM: ")).click()
    expect(at(card(gm, "Mara Thorne"), "health")).to_have_text("18")

    button(gm, "Start the fight").click()
    expect(bar(mara)).to_contain_text("Your turn")
    expect(bar(tamsin)).to_contain_text("Mara Thorne’s turn")
    move(mara, "weapons.sword.strike").click()
    assert_accessible(mara, "Wolf")
    button(dialog(mara), "Wolf").click()
    expect(last_step(mara)).to_contain_text("At Wolf")
    expect(at(card(gm, "Mara Thorne"), "actions_left")).to_have_text("1")
    expect(bar(tamsin)).to_contain_text(re.compile("Mara Thorne: .*Sword"))
    assert_accessible(tamsin, "Mara Thorne’s turn")

    button(gm, "More for Wolf").click()
    button(gm, "Reveal its numbers to the players").click()
    bar(tamsin).click()
    assert_accessible(tamsin, "Numbers")
    assert layout_faults(tamsin) == []
    button(tamsin, "Numbers of Wolf").click()
    expect(dialog(tamsin)).to_contain_text(re.compile("7,?341"))
    close(tamsin)

    bar(gm).click()
    tamsins = dialog(gm).get_by_role("listitem").filter(has_text="Tamsin Reed")
    button(tamsins, "Remove").click()
    button(tamsins, "Remove").click()
    expect(tamsin.get_by_text("You are no longer at the live table")).to_be_visible()
    assert invitation(gm) != link
    hit(gm, card(gm, "Mara Thorne"), 4)
    expect(at(mara, "health")).to_have_text("17")

    events = stored_events(host.port)
    assert len({event["pubkey"] for event in events}) == 3
    # Ciphertext holds any short word by chance, and none of these.
    secrets = ["Thorne", "Tamsin", "traitor", "essence", "health", "take_hit", ":7341", "campaign"]
    for event in events:
        assert all(re.fullmatch("[0-9a-f]{24}", value) for _, value in event["tags"])
        readable = json.dumps(event) + b64decode(event["content"]).decode("latin-1")
        assert [secret for secret in secrets if secret in readable] == []
    assert "traitor" not in json.dumps(gm.evaluate(WHOLE_LIBRARY))

    bar(gm).click()
    button(gm, "End the table").click()
    button(gm, "End the table").click()
    expect(mara.get_by_text("The GM has ended the live table")).to_be_visible()
    expect(mara.locator("html")).not_to_have_attribute("data-live", "connected")


WHOLE_LIBRARY = """async () => {
    const answer = (asked) => new Promise((done) => asked.onsuccess = () => done(asked.result));
    const database = await answer(indexedDB.open("pyrules-library"));
    return answer(database.transaction("documents").objectStore("documents").getAll());
}"""


def test_a_table_outlasts_a_closed_app_an_emptied_relay_and_a_second_tab(new_page, host, faults):
    faults.allow("WebSocket")
    gm = new_page([host.url])
    mara = with_character(new_page([host.url], **PHONE), host.url, MARA)
    start_campaign(gm, host.url)
    campaign = gm.url
    button(gm, "Go live").click()
    join(mara, invitation(gm), "Mara Thorne")
    sheet, phone = mara.url, mara.context
    expect(at(card(gm, "Mara Thorne"), "health")).to_have_text("20")

    mara.close()
    for _ in range(2):
        hit(gm, card(gm, "Mara Thorne"), 5)
    expect(card(gm, "Mara Thorne")).to_contain_text("2 changes on the way")
    host.relay.close()
    gm.reload()
    expect(bar(gm)).to_contain_text("Offline")
    host.start_relay()
    expect_connected(gm)

    first, second = phone.new_page(), phone.new_page()
    for tab in first, second:
        tab.goto(sheet)
    for tab in first, second:
        wait_for_engine(tab)
        expect_connected(tab)
        expect(at(tab, "health")).to_have_text("16")
    expect(card(gm, "Mara Thorne")).not_to_contain_text("on the way")
    hit(first, first, 4)
    expect(at(card(gm, "Mara Thorne"), "health")).to_have_text("15")
    second.close()

    gm.goto(campaign)
    button(gm, "Change a rule").click()
    gm.get_by_label("What to change").select_option(label="Movement")
    gm.get_by_label("Formula", exact=True).fill("77")
    button(gm, "Save house rule").click()
    expect(at(first, "movement")).to_contain_text("77")
    button(first, re.compile("^Undo Accepted the rules")).click()
    expect(at(first, "movement")).not_to_contain_text("77")


def test_a_site_with_no_relay_contacts_none_until_the_gm_agrees(new_page, site_url):
    gm, player = new_page(), new_page(**PHONE)
    sockets = []
    for page in gm, player:
        page.on("websocket", lambda socket: sockets.append(socket.url))
    start_campaign(gm, site_url)
    button(gm, "Go live").click()
    assert_accessible(gm, "It can’t read them")
    for public in dialog(gm).get_by_role("checkbox").all():
        public.uncheck()
    expect(dialog(gm).get_by_role("checkbox", checked=True)).to_have_count(0)
    assert sockets == []
    with running_relay("127.0.0.1") as port:
        gm.get_by_label("Another relay").fill(f"ws://127.0.0.1:{port}")
        button(gm, "Agree and go live").click()
        link = invitation(gm)
        expect_connected(gm)
        assert set(sockets) == {f"ws://127.0.0.1:{port}/"}
        sockets.clear()
        player.goto(link)
        wait_for_engine(player)
        assert sockets == []
        button(player, "Connect").click()
        button(player, "Join with a new character").click()
        expect(card(gm, "Unnamed character")).to_be_visible()
        for page in gm, player:
            page.goto("about:blank")
