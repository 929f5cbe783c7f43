"""Journeys through the real relay. `web/features/table/session` tests the rest."""

import json
import re
import zlib
from base64 import b64decode
from contextlib import ExitStack
from pathlib import Path

import pytest
from playwright.sync_api import expect

import pyrules
from pyrules.site.relay import running_relay
from tests.browser.access import assert_accessible, layout_faults
from tests.browser.driving import PHONE, wait_for_engine
from tests.browser.keeping import import_file, in_database
from tests.browser.live import (
    add_wolf,
    bar,
    card,
    expect_connected,
    hit,
    invitation,
    join,
    start_campaign,
    with_character,
)
from tests.browser.sheets import at, button, close, dialog, last_step, move, opened, turn_to
from tests.browser.waiting import NEWS_MS, timers_held
from tests.games.templates.playing import sample_of
from tests.site.relay_client import stored_events

# Mara has 20 health and stops 3 of each hit. Tamsin has 14, and stops none.
MARA = pyrules.sample("essence-energy", "mara").character | {"notes": "I am the traitor"}
TAMSIN = pyrules.sample("essence-energy", "tamsin").character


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
    with timers_held(mara, NEWS_MS):
        hit(gm, card(gm, "Mara Thorne"), 7)
        expect(at(mara, "health")).to_have_text("14")
        button(mara, re.compile("^Undo GM: ")).click()
    expect(at(card(gm, "Mara Thorne"), "health")).to_have_text("18")

    button(gm, "Start the fight").click()
    expect(bar(mara)).to_contain_text("Your turn")
    expect(bar(tamsin)).to_contain_text("Mara Thorne’s turn")
    move(mara, "weapons.sword.strike").click()
    expect(dialog(mara).locator(".target").filter(has_text="Tamsin")).to_contain_text("%")
    assert_accessible(mara, "Wolf")
    expect(button(mara, "Odds against Wolf")).to_have_count(0)
    button(dialog(mara), "Wolf").click()
    expect(last_step(mara)).to_contain_text("At Wolf")
    expect(at(card(gm, "Mara Thorne"), "actions_left")).to_have_text("1")
    expect(bar(tamsin)).to_contain_text("Mara Thorne · Attack: Sword")
    assert_accessible(tamsin, "Mara Thorne’s turn")

    expect(last_step(gm)).to_contain_text(re.compile(r"Sword \d+ against"))

    turn_to(tamsin, "Skills")
    tamsin.set_viewport_size({"width": 320, "height": 568})
    tamsin.evaluate("scrollTo(0, 200)")
    with timers_held(tamsin, NEWS_MS):
        button(gm, "Next turn").click()
        expect(tamsin.locator(".table-turn")).to_be_in_viewport()
        tamsin.evaluate("scrollTo(0, 0)")
        expect(tamsin.locator(".table-turn")).to_have_count(0)
    expect(bar(tamsin)).to_contain_text("Your turn")
    turn_to(tamsin, "Body")
    move(tamsin, "heal_another").click()
    dialog(tamsin).get_by_label("Health regained").fill("1")
    dialog(tamsin).locator(".target").filter(has_text="Mara Thorne").click()
    expect(at(mara, "health")).to_have_text("19")

    button(gm, "More for Wolf").click()
    button(gm, "Reveal its numbers to the players").click()
    bar(tamsin).click()
    assert_accessible(tamsin, "Numbers")
    assert layout_faults(tamsin) == []
    button(tamsin, "Numbers of Wolf").click()
    expect(dialog(tamsin)).to_contain_text(re.compile("7,?341"))
    close(tamsin)
    move(mara, "weapons.sword.strike").click()
    expect(dialog(mara).locator(".target").filter(has_text="Wolf")).to_contain_text("%")
    close(mara)

    bar(gm).click()
    tamsins = dialog(gm).get_by_role("listitem").filter(has_text="Tamsin Reed")
    button(tamsins, "Remove").click()
    button(tamsins, "Remove").click()
    expect(tamsin.get_by_text("You are no longer at the live table")).to_be_visible()
    assert invitation(gm) != link
    hit(gm, card(gm, "Mara Thorne"), 4)
    expect(at(mara, "health")).to_have_text("18")

    events = stored_events(host.port)
    assert len({event["pubkey"] for event in events}) == 3
    # Ciphertext holds any short word by chance, and none of these.
    secrets = ["Thorne", "Tamsin", "traitor", "essence", "health", "take_hit", ":7341", "campaign"]
    for event in events:
        assert all(re.fullmatch("[0-9a-f]{24}", value) for _, value in event["tags"])
        content = b64decode(event["content"])
        with pytest.raises(zlib.error):  # Compression alone would hide the words too.
            zlib.decompress(content)
        readable = json.dumps(event) + content.decode("latin-1")
        assert [secret for secret in secrets if secret in readable] == []
    assert "traitor" not in json.dumps(in_database(gm, 'return ask(store("documents").getAll())'))

    bar(gm).click()
    button(gm, "End the table").click()
    button(gm, "End the table").click()
    expect(mara.get_by_text("The GM has ended the live table")).to_be_visible()
    expect(mara.locator("html")).not_to_have_attribute("data-live", "connected")


def test_a_table_outlasts_closed_apps_an_emptied_relay_and_a_second_tab(new_page, host, faults):
    faults.allow("WebSocket")
    gm = new_page([host.url])
    mara = new_page([host.url], **PHONE)
    downloads = []
    mara.on("response", lambda response: downloads.append(response))
    with_character(mara, host.url, MARA)
    scripts = [each.text() for each in downloads if each.url.endswith(".js")]
    assert scripts
    assert not any("rate-limited:" in text or "live.share_sheet" in text for text in scripts)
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
    button(gm, "Start the fight").click()
    for round in range(2, 12):
        button(gm, "Next turn").press("Enter")
        expect(gm.get_by_text(f"Round {round}").first).to_be_visible()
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
        expect(bar(tab)).to_contain_text("Your turn")
    expect(card(gm, "Mara Thorne")).not_to_contain_text("on the way")
    screen = gm.url
    gm.goto("about:blank")
    hit(first, first, 4)
    expect(at(second, "health")).to_have_text("15")
    gm.goto(screen)
    expect(at(card(gm, "Mara Thorne"), "health")).to_have_text("15")
    second.close()

    gm.goto(campaign)
    button(gm, "Change a rule").click()
    gm.get_by_label("What to change").select_option(label="Movement")
    expect(gm.get_by_label("Name of the house rule")).to_have_value("Movement")
    gm.get_by_label("Formula", exact=True).fill("77")
    with timers_held(first, NEWS_MS):
        button(gm, "Save house rule").click()
        expect(at(first, "movement")).to_contain_text("77")
        button(first, re.compile("^Undo Accepted the rules")).click()
    expect(at(first, "movement")).not_to_contain_text("77")


NESSA = sample_of("crew").character
# The template has no move at a target.
SHOVE = {
    "roll": "1d6",
    "follow_ups": {"lean_in": {"add": {"roll": "10"}, "steps": [{"set": "stress", "by": 1}]}},
    "steps": [{"on": "target", "move": "strain", "values": {"amount": "2 if roll > 10 else 1"}}],
}
AN_HOUR_FAST = "{ const now = Date.now; Date.now = () => now() + 3_600_000; }"
# The relay counts by connection. The channel's own tests sit out its random waits, on a fast clock.
RECONNECT_WHEN_SLOWED = """() => setInterval(() => {
    if (window.isSlowed) dispatchEvent(new Event("online"));
    window.isSlowed = false;
}, 200)"""
# Adds these fields to the state that a device publishes.
FORGERY = """(fields) => {
    const text = JSON.stringify;
    JSON.stringify = (value, ...rest) =>
        text(value?.protocol ? {...value, ...fields} : value, ...rest);
}"""


def crew_member():
    game = NESSA["game_file"]
    play = [*game["layout"]["play"], {"style": "buttons", "show": ["shove"]}]
    game = game | {
        "moves": game["moves"] | {"shove": SHOVE},
        "layout": game["layout"] | {"play": play},
    }
    return NESSA | {"game_file": game, "sheets": {}}


def test_a_crew_on_relays_that_the_gm_chose_and_that_misbehave(new_page, site_url, faults):
    faults.allow("WebSocket")
    gm, nessa, newcomer = new_page(), new_page(**PHONE), new_page(**PHONE, color_scheme="dark")
    gm.add_init_script(AN_HOUR_FAST)
    sockets = []
    for page in gm, nessa:
        page.add_init_script(path=Path(__file__).with_name("rough_network.js"))
        page.on("websocket", lambda socket: sockets.append(socket.url))
    character = crew_member()
    with_character(nessa, site_url, character)
    rules = {key: character[key] for key in ("format", "game", "game_file")}
    import_file(opened(gm, site_url), rules | {"kind": "campaign", "id": "tide", "name": "Tide"})
    button(gm, "Add to library").click()
    button(gm, "New crew").wait_for()
    campaign = gm.url
    button(gm, "New crew").click()
    gm.wait_for_url("**/#/create/**")
    gm.goto(campaign)

    button(gm, "Go live").click()
    assert_accessible(gm, "It can’t read them")
    for public in dialog(gm).get_by_role("checkbox").all():
        public.uncheck()
    expect(dialog(gm).get_by_role("checkbox", checked=True)).to_have_count(0)
    assert sockets == []
    with running_relay("127.0.0.1", events_a_minute=6) as slow, ExitStack() as other:
        ports = slow, other.enter_context(running_relay("127.0.0.1"))
        relays = [f"ws://127.0.0.1:{port}/" for port in ports]
        gm.get_by_label("Another relay").fill(" ".join(relays))
        button(gm, "Agree and go live").click()
        gm.get_by_label("Unnamed").click()
        assert_accessible(gm, "Shared sheets")
        link = invitation(gm)
        assert set(sockets) == set(relays)
        sockets.clear()
        nessa.goto(link)
        button(nessa, "Connect").wait_for()
        assert sockets == []
        button(nessa, "Connect").click()
        button(nessa, "Join as Nessa Brine").click()
        newcomer.goto(link)
        button(newcomer, "Connect").click()
        button(newcomer, "Join with a new character").click()
        friend = card(gm, "Unnamed character")
        expect(friend).to_be_visible()

        turn_to(nessa, "Crew")
        button(nessa, "Choose the crew").click()
        button(dialog(nessa), re.compile("^Unnamed")).click()
        move(nessa, "shove").click()
        nessa.get_by_label("Real dice").check()
        dialog(nessa).locator(".target").filter(has_text="Unnamed character").click()
        nessa.get_by_label("What the dice show").fill("4")
        assert_accessible(nessa, "What the dice show")
        button(nessa, "Record").click()
        expect(at(friend, "stress")).to_contain_text("1")
        assert_accessible(nessa, "Lean in")
        nessa.locator("[data-follow=lean_in]").click()
        expect(last_step(nessa)).to_contain_text("14")
        expect(at(friend, "stress")).to_contain_text("2")

        # The other player's device turns into a newer release, and speaks as only the GM may.
        strain = [{"action": {"do": "move", "path": "strain"}}]
        requests = {
            f"{9 * 10**15 + index}": {
                "member": f"player-{author[:24]}",
                "label": "",
                "journal": strain,
            }
            for index, author in enumerate({event["pubkey"] for event in stored_events(ports[1])})
        }
        newcomer.evaluate(FORGERY, {"protocol": 99, "ended": True, "requests": requests})
        button(friend, "Stress 5").click()
        expect(gm.get_by_text("Their release of pyrules is newer")).to_be_visible()
        assert_accessible(gm, "Their release")
        newcomer.close()
        expect(at(nessa, "stress")).to_have_text("4")  # She had 3, and leaned in.

        other.close()
        button(nessa, "Open the crew").click()
        bar(gm).click()
        gm.get_by_role("link", name="Open Unnamed").click()
        nessa.evaluate("window.isCutOff = true")
        split_the_take(gm, 100)
        split_the_take(nessa, 10)
        expect(bar(nessa)).to_contain_text("Sending")
        assert_accessible(nessa, "Waiting for the GM: Split the take")
        assert layout_faults(nessa) == []
        nessa.reload()
        assert gm.evaluate("isSlowed")
        for page in gm, nessa:
            page.evaluate(RECONNECT_WHEN_SLOWED)
        for page in gm, nessa:
            expect(at(page, "coin")).to_contain_text("112")
        expect(bar(nessa)).not_to_contain_text("Waiting")
        bar(nessa).click()
        assert_accessible(nessa, "can’t be reached")
        for page in gm, nessa:
            page.close()


def split_the_take(page, coin):
    move(page, "split_the_take").click()
    dialog(page).get_by_role("textbox").first.fill(str(coin))
    page.keyboard.press("Enter")
