import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

import pyrules
from pyrules.campaign.membership import founded
from pyrules.files import make_link
from tests.browser.access import assert_accessible, barriers, layout_faults
from tests.browser.driving import wait_for_engine
from tests.browser.keeping import (
    backup_of,
    download,
    expect_saved,
    fill_storage,
    hold_python,
    import_file,
    in_database,
    wait_until_done,
)
from tests.browser.sheets import at, button, close, dialog, last_step, move, opened
from tests.browser.waiting import visit, wait_until

SCREEN = "#/party/friday"
DUEL = Path(__file__).parents[1] / "encounter/duel.toml"
# Mara has 20 health and stops 3 of each hit. Tamsin has 14, and stops none.
MARA = pyrules.sample("essence-energy", "mara").character | {"id": "mara"}
TAMSIN = pyrules.sample("essence-energy", "tamsin").character | {"id": "tamsin"}


def link(character, **lineage):
    dated = {"saved": "2027-03-05T12:00Z", "lineage": lineage or {"phone": 1}}
    return make_link(character | dated, "https://example.org/")


def card(page, name):
    heading = page.get_by_role("heading", name=name, exact=True)
    return page.locator(".combatant").filter(has=heading)


def expect_order(page, *names):
    expect(page.locator(".combatant > header h2")).to_have_text(list(names))


def expect_health(page, healths):
    for name, health in healths.items():
        expect(at(card(page, name), "health")).to_have_text(str(health))


def paste(page, text):
    button(page, "Add characters").click()
    page.get_by_label("From your players’ links").fill(text)
    button(page, "Add to the screen").click()


def hit(page, name, damage):
    move(card(page, name), "take_hit").click()
    expect(dialog(page)).to_contain_text(f"{name}: Take a hit")
    dialog(page).get_by_role("textbox").first.fill(str(damage))
    page.keyboard.press("Enter")


def set_initiative(page, name, total):
    page.get_by_label(f"Initiative of {name}", exact=True).fill(total)
    page.keyboard.press("Enter")
    wait_until_done(page)  # The cards change places.


@pytest.fixture
def table(new_page):
    """Mara from the library, Tamsin from a link, and two wolves of 9 health."""
    page = opened(new_page(viewport={"width": 1440, "height": 900}), "#/")
    import_file(page, MARA)
    expect(page.get_by_role("heading", level=1)).to_have_text("Mara Thorne")
    page.goto(SCREEN)
    button(page, "Add characters").click()
    dialog(page).get_by_label("Mara Thorne").check()
    page.get_by_label("From your players’ links").fill(f"here she is {link(TAMSIN)} !")
    button(page, "Add to the screen").click()
    button(page, "Add a creature").click()
    button(page, "Add weapon").click()
    totals = {"name": "Wolf", "count": "2", "health_max": "9", "defense": "2d6+1"}
    for name, text in (totals | {"rows.0.name": "Bite", "rows.0.attack": "1d10+4"}).items():
        page.locator(f'[name="{name}"]').fill(text)
    page.keyboard.press("Enter")
    expect_order(page, "Mara Thorne", "Tamsin Reed", "Wolf", "Wolf 2")
    expect(dialog(page)).to_have_count(0)
    return page


def test_a_fight_keeps_its_order_its_rounds_and_each_ones_counters(table):
    set_initiative(table, "Wolf 2", "30")
    expect_order(table, "Wolf 2", "Mara Thorne", "Tamsin Reed", "Wolf")
    expect(table.get_by_label("Initiative of Wolf 2")).to_be_focused()
    set_initiative(table, "Tamsin Reed", "−1")
    set_initiative(table, "Wolf", "0")
    button(table, "Roll initiative").click()  # Only Mara rolls, 1d10 + 3.
    expect_order(table, "Wolf 2", "Mara Thorne", "Wolf", "Tamsin Reed")
    expect(button(table, "Start the fight")).to_be_focused()
    table.keyboard.press("Enter")
    move(card(table, "Wolf 2"), "weapons.bite.strike").click()
    button(dialog(table), "No target").click()
    expect(at(card(table, "Wolf 2"), "actions_left")).to_have_text("1")
    expect(at(card(table, "Wolf"), "actions_left")).to_have_text("3")
    for _ in range(4):
        button(table, "Next turn").click()
    expect(table.locator(".party-round")).to_have_text("Round 2")
    expect(at(card(table, "Wolf 2"), "actions_left")).to_have_text("3")
    table.keyboard.press("Control+z")
    expect(at(card(table, "Wolf 2"), "actions_left")).to_have_text("1")
    expect(card(table, "Tamsin Reed")).to_have_attribute("aria-current", "true")
    button(table, "Next turn").click()
    assert barriers(table) == []

    for name in ("Mara Thorne", "Wolf 2"):
        table.get_by_label(f"Select {name}").check()
    button(table, "Make a move…").click()
    assert barriers(table) == []
    expect(button(dialog(table), "Rest")).to_be_visible()
    expect(button(dialog(table), "Suggest a name")).to_have_count(0)
    button(dialog(table), "Take a hit").click()
    dialog(table).get_by_role("textbox").first.fill("5")
    table.keyboard.press("Enter")
    expect_health(table, {"Mara Thorne": 18, "Wolf 2": 4, "Wolf": 9, "Tamsin Reed": 14})
    button(table, "Undo").click()
    expect_health(table, {"Mara Thorne": 20, "Wolf 2": 9})
    button(table, "Redo").click()

    for choice in ("Add another, unhurt", "Remove from this screen"):
        expect_health(table, {"Wolf 2": 4})
        button(table, "More for Wolf 2").click()
        button(table, choice).click()
        expect_health(table, {"Wolf 3": 9})
    expect(card(table, "Wolf 3")).to_have_attribute("aria-current", "true")
    button(table, "Undo").click()
    expect_health(table, {"Wolf 2": 4})

    button(table, "More for the whole party").click()
    button(table, "Select the characters").click()
    button(table, "Make a move…").click()
    button(dialog(table), "Add fatigue").click()
    dialog(table).get_by_role("textbox").first.fill("2")
    table.keyboard.press("Enter")
    expect(at(card(table, "Tamsin Reed"), "fatigue")).to_have_text("2")
    visit(table, "#/sheet/mara")
    expect(at(table, "health")).to_have_text("18")
    button(table, "Undo").click()  # One undo: Tamsin's fatigue goes with Mara's.
    table.goto(SCREEN)
    expect(at(card(table, "Tamsin Reed"), "fatigue")).to_have_text("0")


def test_a_big_fight_fits_a_laptop_and_its_creatures_are_saved_in_secret(new_page):
    page = opened(new_page(viewport={"width": 1366, "height": 768}), "#/")
    campaign = founded(pyrules.Sheet(MARA), "ours", "Our table")
    documents = [{"kind": "campaign", "id": "ours", "data": campaign}]
    import_file(page, {"format": 3, "kind": "library", "documents": documents})
    button(page, "Done").click()
    page.goto(SCREEN)
    button(page, "Add a creature").click()
    for name, text in {"name": "Wolf", "health_max": "9"}.items():
        page.locator(f'[name="{name}"]').fill(text)
    page.get_by_label("Save it to Our table").check()
    button(page, "Add to the screen").click()
    expect_order(page, "Wolf")
    button(page, "Undo").click()
    expect_order(page)
    expect(button(page, "Undo")).to_be_disabled()
    button(page, "Redo").click()
    expect_order(page, "Wolf")
    button(page, "Add a creature").click()
    page.get_by_label("Saved creature").select_option("Wolf")
    expect(page.locator("[name=health_max]")).to_have_value("9")
    page.get_by_label("How many").fill("11")
    button(page, "Add to the screen").click()
    button(page, "Start the fight").click()
    button(page, "Next turn").click()

    for name in ("Wolf", "Wolf 12"):
        page.get_by_label(f"Select {name}", exact=True).check()
    button(page, "Modifier…").click()
    dialog(page).get_by_label("Name").fill("Slowed")
    dialog(page).get_by_label("Amount").fill("-2")
    dialog(page).get_by_label("Applies to").select_option("defense")
    lasts = dialog(page).get_by_label("Lasts")
    expect(lasts).not_to_contain_text(re.compile("Suggest a name|End turn"))
    lasts.select_option("For some rounds")
    dialog(page).get_by_role("textbox", name="Rounds").fill("0")
    page.keyboard.press("Enter")
    expect(dialog(page).get_by_role("alert")).to_have_text("Rounds must be at least 1.")
    dialog(page).get_by_role("textbox", name="Rounds").fill("2")
    page.keyboard.press("Enter")
    slowed = page.locator(".summary .chip", has_text="Slowed −2 · 2 left")
    expect(slowed).to_have_count(2)
    button(page, "Undo").click()
    expect(slowed).to_have_count(0)
    button(page, "Redo").click()
    button(page, "Wolf 12").click()
    hit(page, "Wolf 12", 4)
    expect_health(page, {"Wolf 12": 5, "Wolf 11": 9})
    expect(dialog(page)).to_have_count(0)
    assert page.evaluate("document.documentElement.scrollHeight") == 768
    assert barriers(page) + layout_faults(page) == []

    page.set_viewport_size({"width": 360, "height": 640})
    button(page, "Select nobody").click()
    button(page, "Next turn").click()
    expect(move(card(page, "Wolf 3"), "take_hit")).to_be_in_viewport()
    assert barriers(page) + layout_faults(page) == []
    page.goto("#/campaigns/ours")
    assert "Wolf" not in json.dumps(download(page, "Download file"))


def test_a_crowd_with_no_stored_views_opens_as_lines_and_then_as_cards(page):
    members = {
        f"m{n}": {"source": "link", "character": TAMSIN | {"name": f"T{n}"}} for n in range(8)
    }
    party = {"name": "Crowd", "members": members, "order": list(members), "round": 0, "acted": []}
    documents = [{"kind": "party", "id": "friday", "data": party}]
    import_file(opened(page, "#/"), {"format": 3, "kind": "library", "documents": documents})
    button(page, "Done").click()
    page.goto(SCREEN)
    expect_health(page, {"T0": 14, "T7": 14})
    button(page, "T7").click()
    hit(page, "T7", 4)
    expect_health(page, {"T7": 10})
    count = 'return ask(store("sheetViews").count())'
    wait_until(lambda: in_database(page, count) == len(members), "every member's view is stored")


def test_the_screen_is_drawn_and_takes_taps_before_python_and_is_in_the_backup(table, new_page):
    hit(table, "Wolf", 2)
    expect_health(table, {"Wolf": 7})
    expect(dialog(table)).to_have_count(0)
    wait_until_done(table)
    release = hold_python(table)
    table.reload()
    expect_health(table, {"Mara Thorne": 20, "Tamsin Reed": 14, "Wolf": 7})
    expect(last_step(table)).to_contain_text("Wolf: Take a hit")
    button(table, "Start the fight").click()
    move(card(table, "Wolf"), "counteraction").click()
    expect_saved(table)
    release()
    table.reload()
    expect(at(card(table, "Wolf"), "actions_left")).to_have_text("2")
    button(table, "Undo").click()
    expect(at(card(table, "Wolf"), "actions_left")).to_have_text("3")
    expect_saved(table)
    table.goto("#/")
    expect(table.get_by_role("link", name="The party")).to_be_in_viewport(ratio=1)
    backup = download(table, "Back up everything")

    elsewhere = opened(new_page(), "#/")
    import_file(elsewhere, backup)
    button(elsewhere, "Done").click()
    elsewhere.get_by_role("link", name="The party").click()
    expect_health(elsewhere, {"Mara Thorne": 20, "Tamsin Reed": 14, "Wolf": 7})
    expect(card(elsewhere, "Mara Thorne")).to_have_attribute("aria-current", "true")


def test_two_tabs_lose_none_of_each_others_hits(table):
    expect_saved(table)
    other = table.context.new_page()
    other.goto(SCREEN)
    wait_for_engine(other)
    hit(table, "Wolf", 2)
    hit(other, "Wolf", 3)
    for page in (table, other):
        expect_health(page, {"Wolf": 4, "Wolf 2": 9})


def test_a_link_is_a_dated_copy_that_shows_its_rulings_and_is_merged_with_the_next(page):
    rounder = TAMSIN | {"rulings": {"halves": "up"}}
    paste(opened(page, SCREEN), f"{link(MARA)} {link(rounder)} {link(MARA)[:-9]}")
    expect(dialog(page).get_by_role("alert")).to_contain_text("Link 3")
    button(page, "Done").click()
    expect(card(page, "Tamsin Reed")).to_contain_text(re.compile("Copy of Mar 5.*differ: Halves"))
    expect(card(page, "Mara Thorne")).not_to_contain_text("differ")
    hit(page, "Tamsin Reed", 8)
    paste(page, link(rounder))
    expect(dialog(page)).to_contain_text("Yours is newer")
    button(page, "Keep mine").click()
    button(page, "Done").click()
    expect_health(page, {"Tamsin Reed": 6})

    rival = link(TAMSIN | {"name": "Ada"}, tablet=1)
    paste(page, f"{link(TAMSIN, phone=2)} {rival}")
    expect(dialog(page)).to_contain_text("Added Ada")
    expect(dialog(page).get_by_role("row", name="Health 14 6")).to_be_visible()
    assert barriers(page) == []
    button(page, "Merge").click()
    button(page, "Done").click()
    expect(page.locator(".party-dock")).to_contain_text("Merged a copy of Tamsin Reed")
    expect_health(page, {"Tamsin Reed": 6})
    expect(page.get_by_text("Not everyone plays")).to_have_count(0)
    button(page, "Undo").click()
    expect(card(page, "Tamsin Reed")).to_contain_text("differ: Halves")
    button(page, "Undo").click()
    expect_order(page, "Mara Thorne", "Tamsin Reed")

    button(page, "Add characters").click()
    contents = {"ivo.json": json.dumps(MARA | {"id": "ivo", "name": "Ivo"}), "shopping.txt": "Eggs"}
    page.locator("dialog input[type=file]").set_input_files(
        [{"name": k, "mimeType": "text/plain", "buffer": v.encode()} for k, v in contents.items()]
    )
    button(page, "Add to the screen").click()
    expect(dialog(page).get_by_role("alert")).to_contain_text("shopping.txt: ")
    button(page, "Done").click()
    expect_order(page, "Mara Thorne", "Tamsin Reed", "Ivo")


def test_a_game_with_no_initiative_is_run_on_a_small_phone(new_page):
    page = opened(new_page(viewport={"width": 320, "height": 640}), "#/")
    page.get_by_role("link", name="Open the GM’s screen").click()
    assert_accessible(page, "Nobody is at the table")
    button(page, "Add characters").click()
    assert_accessible(page, "players’ links")
    close(page)
    button(page, "Add a creature").click()
    page.locator("[name=name]").fill("Hound")
    page.locator("[name=health_max]").fill("9")
    page.get_by_label("Rules").select_option(label="Odd Talents")
    strike = page.locator('[name="talents.strike.pool"]')
    strike.fill("lots")
    page.get_by_label("How many").fill("2")
    page.keyboard.press("Enter")
    expect(strike).to_have_accessible_description(re.compile("not a number"))
    assert barriers(page) == []
    strike.fill("5D")
    page.keyboard.press("Enter")
    button(page, "More for Hound 2").click()
    button(page, "Move earlier").click()
    expect_order(page, "Hound 2", "Hound")
    expect(button(page, "Roll initiative")).to_have_count(0)
    button(page, "Start the fight").click()
    expect(at(card(page, "Hound 2"), "talents.strike.pool")).to_have_text("5D")
    assert barriers(page) + layout_faults(page) == []
    browser = page.context.new_cdp_session(page)
    browser.send("Page.setFontSizes", {"fontSizes": {"standard": 20}})
    assert layout_faults(page) == []
    last_step(page).click()
    assert_accessible(page, "What has happened")
    close(page)
    button(page, "More for the whole party").click()
    assert_accessible(page, "Remove every creature")
    close(page)
    button(page, "More for Hound 2").click()
    assert_accessible(page, "Whole sheet")
    button(page, "Whole sheet").click()
    assert_accessible(page, "Tap dice")
    close(page)
    button(page, "More for Hound 2").click()
    button(page, "Edit its totals").click()
    strike.fill("7")
    page.keyboard.press("Enter")
    expect(at(card(page, "Hound 2"), "talents.strike.pool")).to_have_text("7D")
    expect_saved(page)
    page.goto("#/")
    [document] = download(page, "Back up everything")["documents"]
    assert document["kind"] == "party"


def test_a_creature_of_an_imported_game_names_its_outcome_and_takes_a_follow_up(page):
    import_file(opened(page, "#/"), DUEL.read_bytes(), "duel.toml")
    button(page, "Done").click()
    page.goto(SCREEN)
    button(page, "Add a creature").click()
    page.get_by_label("Rules").select_option(label="Duel (imported)")
    page.locator('[name="grit_max"]').fill("10")
    button(page, "Add blade").click()
    for name, text in {"name": "Rook", "rows.0.name": "Beak"}.items():
        page.locator(f'[name="{name}"]').fill(text)
    page.keyboard.press("Enter")
    at(card(page, "Rook"), "blades.beak.cut").click()  # A d12 never beats 20.
    expect(last_step(page)).to_contain_text("Misses")
    card(page, "Rook").locator("[data-follow=overreach]").click()
    expect(last_step(page)).to_contain_text("Cuts")
    expect(at(page, "grit")).to_have_text("8")
    assert barriers(page) + layout_faults(page) == []
    page.keyboard.press("Control+z")
    expect(at(page, "grit")).to_have_text("10")


def test_a_damaged_and_crowded_party_of_format_1_plays_on_although_storage_is_full(page):
    members = [
        {"id": "odd", "source": "creature", "character": {"format": 1, "game": "chess"}},
        {"id": "good", "source": "link", "character": TAMSIN},
        None,
        # Members whom the library lacks have a card too, and need no Python.
        *({"id": f"m{n}", "source": "library"} for n in range(998)),
    ]
    data = {"members": members, "round": 1, "turn": "m197"}
    record = {"kind": "party", "id": "friday", "name": "Friday", "data": data}
    import_file(opened(page, "#/"), backup_of(records=[record]))
    button(page, "Done").click()
    page.goto(SCREEN)
    expect(page.get_by_role("alert")).to_contain_text(["chess", "no longer in the library"])
    expect(page.get_by_text("This party keeps 800 more")).to_be_visible()
    expect(page.locator(".combatant")).to_have_count(200)
    expect(page.locator("[data-path=health]")).to_have_text("14")

    fill_storage(page)
    page.locator(".party-turns .primary").click()
    expect(page.locator(".party-turns")).to_contain_text("Round 2")
    [party] = download(page, "Back up everything")["documents"]
    assert (party["data"]["round"], len(party["data"]["members"])) == (2, 1_000)
