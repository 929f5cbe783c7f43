import json
from functools import partial
from pathlib import Path

from playwright.sync_api import expect

from pyrules.files import make_link
from tests.browser.access import assert_accessible
from tests.browser.driving import without_python
from tests.browser.keeping import (
    MARA,
    NEW,
    backup_of,
    download,
    expect_capacity,
    expect_saved,
    field,
    go_home,
    hold_python,
    import_file,
    in_database,
    listed,
    stored_characters,
)
from tests.browser.sheets import at, button, close, dialog, go_to
from tests.browser.waiting import DOUBLE_TAP_MS, timers_held, visit, wait_until

FORMAT_1 = Path(__file__).parents[1] / "files" / "fixtures" / "format-1"
FORMAT_2 = FORMAT_1.with_name("format-2")


def test_only_an_edited_blank_or_sample_enters_the_library(page):
    page.goto("")
    page.locator(".samples a").first.click()
    expect(page.locator("h1")).to_be_focused()
    go_to(page, "Build")
    expect(page).to_have_title(f"{page.locator('h1').inner_text()} · Build · pyrules")
    page.reload()
    expect(field(page, "name")).not_to_have_value("")
    page.goto(NEW)
    expect(field(page, "name")).to_have_value("")
    assert stored_characters(page) == []

    field(page, "name").fill("Zoë")
    expect_saved(page)
    page.reload()
    expect(page.locator("h1")).to_have_text("Zoë")
    go_home(page)
    expect(listed(page)).to_have_text(["Zoë"])


def test_characters_are_searched_renamed_duplicated_binned_and_restored(page):
    page.goto("")
    crowd = [MARA | {"id": f"guard{n}", "name": f"Guard {n}"} for n in range(45)]
    import_file(page, backup_of(*crowd, MARA | {"name": "Zoë"}))
    expect(page.get_by_role("dialog")).to_contain_text("Added 46 characters")
    button(page, "Done").click()
    button(page, "Show all 46").click()
    expect(listed(page)).to_have_count(46)
    page.get_by_role("searchbox").fill("zoe essence")
    expect(listed(page)).to_have_text(["Zoë"])

    button(page, "Options for Zoë").click()
    page.get_by_label("Name", exact=True).fill("Zoë <b>the Bold</b>")
    page.keyboard.press("Enter")
    button(page, "Options for Zoë <b>the Bold</b>").click()
    page.get_by_label("New tag").fill("Bold")
    page.keyboard.press("Enter")
    expect(dialog(page).get_by_role("checkbox", name="Bold")).to_be_checked()
    button(page, "Duplicate").click()
    expect(listed(page)).to_have_text(["Zoë <b>the Bold</b> (copy)", "Zoë <b>the Bold</b>"])

    button(page, "Select several").click()
    button(page, "Select all").click()
    button(page, "Options for 2").click()
    page.get_by_label("New tag").fill("Friday")
    button(page, "Add tag").click()
    expect(dialog(page).get_by_role("checkbox", name="Friday")).to_be_checked()
    assert [each["tags"] for each in download(page, "Download file")["documents"]] == [
        ["Bold", "Friday"]
    ] * 2
    button(page, "Stop selecting").click()
    page.get_by_role("searchbox").fill("")
    button(page, "Friday").click()
    expect(listed(page)).to_have_count(2)
    page.get_by_role("searchbox").fill("friday")

    for remaining in (1, 0):
        page.get_by_role("button", name="Options for").first.click()
        button(page, "Move to bin").click()
        expect(listed(page)).to_have_count(remaining)
    expect(button(page, "Undo")).to_be_focused()
    page.get_by_role("link", name="Bin (2)").click()
    button(page, "Restore Zoë <b>the Bold</b>").click()
    expect(listed(page)).to_have_count(1)
    button(page, "Empty the bin").click()
    button(page, "Delete for good").click()
    expect(page.get_by_text("The bin is empty")).to_be_visible()
    assert len(stored_characters(page)) == 46
    page.goto("#/sheet/mara/build")
    expect_capacity(page, 175)


def test_an_open_sheet_says_that_another_tab_deleted_it_for_good_and_can_restore_it(page, site_url):
    page.goto("")
    import_file(page, backup_of(bin=[MARA]))
    button(page, "Done").click()
    page.goto(make_link(MARA, site_url) + "/build")
    expect(page.get_by_text("This character is in the bin")).to_be_visible()
    other = page.context.new_page()
    hold_python(other)
    other.goto("#/bin")
    button(other, "Delete Mara for good").click()
    button(other, "Delete for good").click()
    expect(other.get_by_text("The bin is empty")).to_be_visible()
    expect(page.get_by_text("was deleted for good")).to_be_visible()
    expect(page.locator("[data-saved]")).to_have_text("deleted")
    assert stored_characters(other) == []

    button(page, "Restore").click()
    other.goto("#/")
    expect(listed(other)).to_have_text(["Mara"])
    assert [character["values"] for character in stored_characters(other)] == [MARA["values"]]


def test_a_backup_counts_once_it_is_saved_and_restores_everything_in_one_step(page):
    page.add_init_script("navigator.storage.persist = async () => (window.askedToPersist = true)")
    page.goto("")
    broken = MARA | {"id": "x", "name": "Ilse", "values": {"mihgt": 1}}
    evening = json.loads((FORMAT_1 / "evening" / "backup.json").read_bytes())
    evening["characters"].append(broken)
    import_file(page, evening)
    expect(page.get_by_role("alert")).to_contain_text("Did you mean “might”")
    expect(dialog(page)).to_contain_text("4 characters, 1 campaign, 1 game, and 1 GM’s screen")
    button(page, "Done").click()
    assert page.evaluate("askedToPersist")
    expect(page.get_by_text("Everything is backed up")).to_be_visible()
    first = download(page, "Back up everything")
    order = listed(page).all_inner_texts()

    for id in ("ivo", "mara"):
        page.goto(f"#/sheet/{id}/build")
        expect(page.locator("h1")).to_contain_text(id.title())
        field(page, "name").fill("Changed")
        expect(page.locator("h1")).to_have_text("Changed")
    go_home(page)
    reminder = page.get_by_text("Changes to 2 characters are not backed up")
    page.evaluate("""() => {
      window.showSaveFilePicker = async () => { throw new DOMException("", "AbortError") };
    }""")
    button(page, "Back up everything").click()
    download(page, "Back up everything")
    expect(reminder).to_be_visible()
    button(page, "Yes, it is saved").click()
    expect(page.get_by_text("Everything is backed up")).to_be_visible()

    import_file(page, first)
    expect(dialog(page).get_by_text("older than yours")).to_have_count(2)
    button(page, "Compare each").click()
    with timers_held(page, DOUBLE_TAP_MS):
        button(page, "Keep mine").dblclick()
    expect(dialog(page)).to_contain_text("1 left to compare")
    close(page)
    import_file(page, first)
    button(page, "Replace all mine").click()
    expect(dialog(page)).to_contain_text("Took in 2 copies")
    button(page, "Done").click()
    expect(listed(page)).to_have_text(order)
    assert download(page, "Back up everything")["documents"] == first["documents"]


def test_a_character_that_mentions_a_campaign_is_not_taken_for_one(page):
    own = {"format": 1, "id": "own", "title": "Own", "inputs": {"kind": {"type": "text"}}}
    character = {"format": 1, "game": "own", "game_file": own, "values": {"kind": "campaign"}}
    page.goto("")
    import_file(page, character | {"name": "Tam"})
    expect(page.locator("h1")).to_have_text("Tam")


def test_a_dropped_file_opens_and_another_version_never_overwrites_unasked(page):
    def drop(character):
        """Until the page takes it: it begins to listen a frame after it is drawn."""
        page.wait_for_function(
            """(text) => {
              const dataTransfer = new DataTransfer();
              dataTransfer.items.add(new File([text], "mara.json"));
              const options = { dataTransfer, bubbles: true, cancelable: true };
              return !document.body.dispatchEvent(new DragEvent("drop", options));
            }""",
            arg="\ufeff" + json.dumps(character, indent=1).replace("\n", "\r\n"),
        )

    page.goto("")
    expect(button(page, "Import")).to_be_enabled()
    drop(MARA)
    expect(page.locator("h1")).to_have_text("Mara")
    go_to(page, "Build")
    drop(MARA | {"values": {"might": "5", "vitality": 4}})
    expect(page.get_by_role("group", name="Might")).to_contain_text("Yours: 3Theirs: 5")
    assert stored_characters(page)[0]["values"]["might"] == 3

    button(page, "Take theirs").click()
    button(page, "Done").click()
    expect_capacity(page, 225)
    button(page, "Undo").click()
    expect_capacity(page, 175)


def test_the_first_database_layout_opens_with_all_that_it_held(page):
    stores = json.loads((FORMAT_1 / "evening" / "database.json").read_bytes())
    page.goto("notices.html")
    page.evaluate(
        """(stores) => new Promise((resolve) => {
          const request = indexedDB.open("pyrules-library", 1);
          request.onupgradeneeded = () => {
            for (const [name, rows] of Object.entries(stores)) {
              const store = request.result.createObjectStore(name);
              if (name === "views") store.createIndex("game", "game");
              for (const [key, value] of rows) store.put(value, key);
            }
          };
          request.onsuccess = () => resolve(request.result.close());
        })""",
        stores,
    )
    page.goto("./#/sheet/mara/build")
    expect(field(page, "might")).to_have_value("7")  # It was waiting, as was a step of Vitality.
    expect_capacity(page, (7 + 5) * 25)
    for capacity in ((4 + 5) * 25, (4 + 4) * 25):
        button(page, "Undo").click()
        expect_capacity(page, capacity)

    visit(page, "#/sheet/ivo/build")
    for step, capacity in (("Redo", 600), ("Undo", 500)):  # By his campaign's Might × 100.
        button(page, step).click()
        expect_capacity(page, capacity)
    visit(page, "#/campaigns/saltmarsh")
    expect(page.get_by_label("Campaign name")).to_have_value("The Sält Road")
    button(page, "Undo").click()
    expect(page.get_by_text("(might + vitality) * 30")).to_be_visible()
    page.goto("#/party/friday")
    names = ["Wolf 2", "Mara Thorne", "Wolf", "Tamsin Reed"]
    expect(page.locator(".combatant > header h2")).to_have_text(names)
    expect(at(page.locator(".combatant").nth(2), "health")).to_have_text("5")
    expect(at(page.locator(".combatant").first, "actions_left")).to_have_text("1")
    page.goto("#/")
    expect(page.get_by_role("link", name="Bin (1)")).to_be_visible()
    expect(page.locator(".provenance")).to_be_visible()
    listed(page).get_by_text("Juno Marsh").click()
    expect(at(page, "fate_points")).to_contain_text("4")


def test_the_second_database_layout_does_its_waiting_job_and_undoes_its_history(page):
    dump = json.loads((FORMAT_2 / "database.json").read_bytes())
    page.goto("notices.html")
    page.evaluate(
        """({ name, version, stores }) => new Promise((resolve) => {
          const request = indexedDB.open(name, version);
          request.onupgradeneeded = () => {
            for (const [name, { indexes, records, ...options }] of Object.entries(stores)) {
              const store = request.result.createObjectStore(name, options);
              for (const index of indexes) store.createIndex(index.name, index.keyPath, index);
              for (const [key, value] of records) store.put(value, key);
            }
          };
          request.onsuccess = () => resolve(request.result.close());
        })""",
        dump,
    )
    mara = dict(dump["stores"]["documents"]["records"])["character/mara"]
    values = mara["value"]["values"]
    page.goto("./#/sheet/mara/build")
    expect_capacity(page, (7 + values["vitality"]) * 40)  # By her campaign's house rule.
    button(page, "Undo").click()
    expect_capacity(page, (values["might"] + values["vitality"]) * 40)

    def step(way, steps_done):
        button(page, way).click()
        count = 'return (await ask(store("documents").get("character/mara"))).done.length'
        wait_until(lambda: in_database(page, count) == steps_done, f"{steps_done} steps are done")

    for steps_done in reversed(range(len(mara["done"]))):
        step("Undo", steps_done)
    for steps_done in range(len(mara["done"])):
        step("Redo", steps_done + 1)
    assert {each["id"]: each["values"] for each in stored_characters(page)}["mara"] == values


def test_an_engine_that_fails_to_load_offers_a_retry_and_keeps_the_edit(page, faults):
    page.route("**/assets/worker-*.js", lambda route: route.abort(), times=1)
    page.goto(NEW)
    field(page, "might").fill("3")
    field(page, "vitality").fill("4")
    field(page, "vitality").press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("did not start")
    go_to(page, "Share")
    assert_accessible(page, "Send a link")
    download(page, "Download file")
    expect(page.get_by_role("dialog")).to_contain_text("lacks the edits that are still waiting")
    button(page, "Close").click()
    go_to(page, "Build")
    button(page, "Try again").click()
    expect_capacity(page, 175)
    faults.clear()


def test_addresses_that_lead_nowhere_say_so(page):
    without_python(page).goto("#/sheet/nobody")
    expect(page.locator("h1")).to_contain_text("not in this browser")
    page.goto("#/sample/essence-energy/..%2F..%2Fnew%2Fessence-energy")
    expect(page.get_by_role("alert")).to_contain_text("This site has no")
    page.goto("#/constructor/%")
    expect(page.locator("h1")).to_have_text("There is no such page")


def test_the_library_and_its_dialogs_are_accessible_and_fit_the_narrowest_phone(new_page, site_url):
    page = new_page(viewport={"width": 320, "height": 640}, color_scheme="dark")

    audit = partial(assert_accessible, page)
    page.goto("")
    audit("Pick a game")
    button(page, "Import").click()
    audit("Choose files")
    close(page)
    names = ["Aldebrand" * 20, "風間 小太郎", "ليلى بنت طارق"]
    crowd = [MARA | {"id": str(n), "name": name} for n, name in enumerate(names)]
    import_file(page, backup_of(*crowd, {}, bin=[MARA]))
    audit("Added 4 characters (1 in the bin)")
    button(page, "Done").click()
    expect(page.locator("h1")).to_be_focused()
    audit("Your characters")
    button(page, f"Options for {names[0]}").click()
    audit("Duplicate")
    page.goto("#/bin")
    audit("Empty the bin")
    button(page, "Empty the bin").click()
    audit("Keep in the bin")
    page.goto("#/sheet/0/share")
    audit("Copy link")
    page.goto(make_link(MARA | {"id": "0"}, site_url))
    audit("Which is right?")
    page.goto(make_link(MARA, site_url)[:-9])
    audit("cut short")
    page.goto("#/sheet/nobody")
    audit("not in this browser")
    pages = {"notices.html": "Packages", "keys.html": "Ladder", "404.html": "nothing at"}
    for address, text in pages.items():
        page.goto(address)
        audit(text)
