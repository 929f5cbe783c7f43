import os
import signal
from contextlib import suppress

import pytest
from playwright.sync_api import expect

from tests.browser.access import barriers
from tests.browser.driving import wait_for_engine
from tests.browser.keeping import (
    MARA,
    NEW,
    backed_up,
    backup_of,
    build_mara,
    download,
    enter,
    expect_capacity,
    expect_saved,
    field,
    fill_storage,
    go_home,
    hold_python,
    import_file,
    in_database,
    listed,
    save_again_with_room,
    stored_characters,
    wait_until_done,
)
from tests.browser.sheets import button, go_to


def step_count(page):
    return in_database(page, 'return ask(store("entries").count())')


def test_edits_made_before_python_is_up_survive_the_tab_and_are_done_once(page):
    hold_python(page)
    page.goto(NEW)
    enter(page, "vitality", "4")
    enter(page, "might", "1")
    field(page, "might").press("ArrowUp")
    field(page, "might").press("ArrowUp")
    expect_saved(page)
    address, context = page.url, page.context
    page.close()

    # Two tabs find the same waiting actions, and race to do them.
    tabs = [context.new_page(), context.new_page()]
    for each in tabs:
        each.goto(address)
    for each in tabs:
        wait_for_engine(each)
        expect_capacity(each, 175)
        expect_saved(each)
    [character] = stored_characters(tabs[0])
    assert character["values"]["might"] == 3
    assert in_database(tabs[0], 'return ask(store("queue").count())') == 0


@pytest.mark.skipif(not hasattr(signal, "SIGKILL"), reason="needs SIGKILL")
def test_an_edit_survives_the_browser_being_killed(playwright, chromium_path, site_url, tmp_path):
    def start():
        return playwright.chromium.launch_persistent_context(
            tmp_path, executable_path=chromium_path, base_url=site_url, service_workers="block"
        )

    context = start()
    session = context.browser.new_browser_cdp_session()
    page = context.new_page()
    address = build_mara(page)
    processes = session.send("SystemInfo.getProcessInfo")["processInfo"]
    enter(page, "might", "5")
    expect_saved(page)
    with context.expect_event("close"):
        for process in processes:
            with suppress(ProcessLookupError):  # It may have ended with its parent.
                os.kill(process["id"], signal.SIGKILL)

    with start() as context:
        page = context.new_page()
        page.goto(address)
        expect_capacity(page, 225)


def test_a_move_that_the_worker_dies_in_is_made_once(page):
    page.add_init_script("""
      const post = Worker.prototype.postMessage;
      Worker.prototype.postMessage = function (data, ...rest) {
        post.call(this, data, ...rest);
        if (!data.message?.includes('"do":"move"')) return;
        (window.asked ??= []).push(data.message);
        if (window.asked.length > 1) return;
        this.terminate();
        queueMicrotask(() => this.dispatchEvent(new ErrorEvent("error", { message: "died" })));
      };
    """)
    build_mara(page)
    before = step_count(page)
    go_to(page, "Play")
    page.get_by_role("button", name="New round").first.click()
    expect(page.locator(".dock")).to_contain_text("New round")
    wait_until_done(page)
    first, second = page.evaluate("asked")
    assert first == second
    assert step_count(page) == before + 1


def test_a_left_over_edit_outlasts_a_failed_download(page):
    page.add_init_script("""
      const post = Worker.prototype.postMessage;
      if (!sessionStorage.connected) Worker.prototype.postMessage = function ({ id, ...ask }) {
        if (!ask.message?.includes("sheet.act")) return post.call(this, { id, ...ask });
        const data = { kind: "unavailable", id, reason: "A download failed." };
        window.failDownload = () => this.onmessage({ data });
      };
    """)
    page.goto("#/sample/essence-energy/mara/build")
    enter(page, "might", "5")
    expect_saved(page)
    page.reload()
    expect(field(page, "might")).to_have_value("5")
    page.wait_for_function("() => window.failDownload !== undefined")
    page.evaluate("failDownload(); sessionStorage.connected = true")
    button(page, "Reload").click()
    expect_capacity(page, 225)


def test_two_tabs_stay_current_and_a_stale_one_never_overwrites(page):
    address = build_mara(page)
    field(page, "vitality").fill("9")  # Half typed, so no other tab may save it.
    other = page.context.new_page()
    other.goto(address)
    wait_for_engine(other)
    expect(field(other, "vitality")).to_have_value("4")
    enter(page, "vitality", "4")
    enter(other, "might", "5")
    expect_capacity(page, 225)

    # From here the first tab hears nothing, as if it were frozen in the background.
    other.evaluate("() => { BroadcastChannel.prototype.postMessage = () => {} }")
    enter(other, "might", "6")
    expect_capacity(other, 250)
    expect_saved(other)
    expect_capacity(page, 225)
    enter(page, "vitality", "2")
    expect_capacity(page, 200)
    expect_capacity(other, 200)


def test_notes_follow_another_tab_under_the_cursor_and_never_store_over_it(page):
    address = build_mara(page)
    other = page.context.new_page()
    other.goto(address)
    wait_for_engine(other)
    mine, theirs = (tab.get_by_role("textbox", name="Notes") for tab in (page, other))
    mine.press_sequentially("Owes Ivo. Likes tea.")
    for _ in " Likes tea.":
        mine.press("ArrowLeft")
    expect(theirs).to_have_value("Owes Ivo. Likes tea.")
    theirs.fill("Tall. Owes Ivo. Likes tea.")
    expect(mine).to_have_value("Tall. Owes Ivo. Likes tea.")
    page.keyboard.type("!")
    expect(theirs).to_have_value("Tall. Owes Ivo.! Likes tea.")

    # From here the first tab hears nothing, as if it were frozen in the background.
    other.evaluate("() => { BroadcastChannel.prototype.postMessage = () => {} }")
    theirs.fill("Tall. Owes Ivo.! Likes tea. Hates rain.")
    expect_saved(other)
    page.keyboard.type(" Twice.")
    for notes in (mine, theirs):
        expect(notes).to_have_value("Tall. Owes Ivo.! Twice. Likes tea. Hates rain.")


def test_with_storage_full_the_sheet_works_says_so_and_catches_up(page):
    address = build_mara(page)
    fill_storage(page)
    enter(page, "might", "5")
    expect_capacity(page, 225)
    expect(page.get_by_role("alert")).to_contain_text("storage is full")
    expect(page.locator("[data-saved]")).to_have_text("not saved")
    assert download(page, "Download file")["values"]["might"] == 5

    save_again_with_room(page)
    expect_saved(page)
    page.goto("about:blank")
    page.goto(address)
    expect(field(page, "might")).to_have_value("5")


def test_with_storage_blocked_the_sheet_works_and_can_still_be_backed_up(page):
    page.add_init_script("""
      function refuse() { throw new DOMException("", "SecurityError") }
      Object.defineProperty(window, "indexedDB", { get: refuse });
      window.BroadcastChannel = refuse;  // As in Firefox.
    """)
    page.goto(NEW)
    field(page, "name").fill("Mara")
    enter(page, "might", "3")
    enter(page, "vitality", "4")
    expect_capacity(page, 175)
    expect(page.get_by_role("alert")).to_contain_text("not being saved")
    assert download(page, "Download file")["name"] == "Mara"
    go_home(page)
    expect(listed(page)).to_have_text(["Mara"])
    [character] = backed_up(download(page, "Back up everything"))
    assert character["values"]["might"] == 3

    button(page, "Close").click()
    import_file(page, MARA | {"name": "Tam"})
    expect(page.locator("h1")).to_have_text("Tam")
    expect(page.locator("[data-saved]")).to_have_text("not saved")


def test_an_open_sheet_outlives_the_clearing_of_the_sites_data(page):
    build_mara(page)
    page.context.new_cdp_session(page).send(
        "Storage.clearDataForOrigin",
        {"origin": page.evaluate("location.origin"), "storageTypes": "indexeddb"},
    )
    enter(page, "might", "5")
    expect_capacity(page, 225)
    expect_saved(page)
    wait_until_done(page)
    page.reload()
    expect_capacity(page, 225)
    expect(field(page, "name")).to_have_value("Mara")


def test_a_damaged_or_newer_record_is_left_untouched_and_the_rest_open(page):
    page.goto("")
    import_file(page, backup_of(*(MARA | {"id": name, "name": name} for name in ("a", "b", "c"))))
    button(page, "Done").click()
    newer = in_database(page, 'return ask(store("documents").get("character/b"))')
    newer["value"] = {"format": 99, "game": "essence-energy", "wings": 2}
    in_database(
        page,
        """store("documents").put("\\0scrambled", "character/a");
           store("cards").put(7, "character/a");
           store("documents").put(argument, "character/b");""",
        newer,
    )
    page.reload()
    expect(listed(page)).to_have_count(3)

    page.get_by_role("link", name="Damaged record").click()
    expect(page.get_by_role("alert")).to_contain_text("damaged")
    assert barriers(page) == []
    assert download(page, "Export raw data")["record"] == "\0scrambled"
    page.goto("#/sheet/b")
    expect(page.get_by_role("alert")).to_contain_text("newer release")
    page.goto("#/sheet/c/build")
    expect_capacity(page, 175)

    go_home(page)
    assert backed_up(download(page, "Back up everything"))[:2] == [
        "\0scrambled",
        newer["value"],
    ]
    assert in_database(page, 'return ask(store("documents").get("character/b"))') == newer


def test_a_library_of_a_newer_release_is_refused_and_left_untouched(page):
    page.goto("notices.html")
    page.evaluate("""() => new Promise((resolve) => {
      const request = indexedDB.open("pyrules-library", 99);
      request.onupgradeneeded = () => request.result.createObjectStore("future").put("kept", 1);
      request.onsuccess = () => resolve(request.result.close());
    })""")
    page.goto("./")
    expect(page.get_by_role("alert")).to_contain_text("newer release")
    page.goto(NEW)
    field(page, "name").fill("Mara")
    expect(page.locator("[data-saved]")).to_have_text("not saved")
    everything = 'return [[...database.objectStoreNames], await ask(store("future").getAll())]'
    assert in_database(page, everything) == [["future"], ["kept"]]


def test_the_stored_view_is_drawn_without_python_and_an_update_lists_what_it_changed(page):
    build_mara(page)
    in_database(
        page,
        """const [id] = await ask(store("sheetViews").getAllKeys());
           const record = await ask(store("sheetViews").get(id));
           store("gameViews").put(await ask(store("gameViews").get(record.game)), "older/game");
           const view = JSON.parse(record.view);
           Object.assign(view.cells.carry_capacity, { text: "140", number: 140 });
           const older = { ...record, game: "older/game", view: JSON.stringify(view) };
           store("sheetViews").put(older, id);""",
    )
    release = hold_python(page)
    page.reload()
    expect_capacity(page, 140)
    expect(page.locator(".sheet[data-pending]")).to_be_visible()
    release()
    expect_capacity(page, 175)
    expect(page.locator(".differences tbody tr")).to_have_text(["Carry capacity140175"])
    button(page, "Got it").click()
    expect(page.locator(".differences")).to_have_count(0)


def test_history_survives_a_reload_and_counts_typing_as_one_step(page):
    build_mara(page)
    field(page, "might").fill("")
    field(page, "might").press_sequentially("12")
    field(page, "might").press("Enter")
    expect_capacity(page, 400)
    expect_saved(page)
    page.reload()
    button(page, "Undo").click()
    expect_capacity(page, 175)


def test_a_stored_view_that_this_release_cannot_draw_is_replaced(page, faults):
    build_mara(page)
    in_database(
        page,
        """const [id] = await ask(store("sheetViews").getAllKeys());
           const record = await ask(store("sheetViews").get(id));
           const game = await ask(store("gameViews").get(record.game));
           store("gameViews").put({ ...game, layouts: { build: 1, play: 1 } }, "older/game");
           store("sheetViews").put({ ...record, game: "older/game" }, id);""",
    )
    release = hold_python(page)
    page.reload()
    assert download(page, "Download file")["name"] == "Mara"
    release()
    expect_capacity(page, 175)
    faults.clear()


def test_a_character_whose_game_is_gone_keeps_its_edits_and_a_backup_says_it_lacks_them(
    page, faults
):
    page.goto("")
    expect(button(page, "Import")).to_be_visible()
    record = {"revision": "r", "games": [], "lineage": {}, "changed": 1, "done": [], "undone": []}
    in_database(
        page,
        """const key = "character/mara", action = { do: "set", path: "might", value: "5" };
           store("documents").put(argument, key);
           store("cards").put({}, key);
           const job = { id: "j", time: 1, keys: [key], do: "act", at: [], action };
           store("queue").add({ value: job, games: [] });""",
        record | {"author": {"id": "a", "changes": 0}, "value": MARA | {"game": "of-another-site"}},
    )
    page.reload()
    download(page, "Back up everything")
    expect(page.get_by_role("dialog")).to_contain_text("lacks the edits")
    button(page, "Close").click()
    page.goto("#/sheet/mara")
    assert download(page, "Download file")["values"]["might"] == 3
    assert in_database(page, 'return ask(store("queue").count())') == 1
    faults[:] = [fault for fault in faults if "404" not in fault]  # For the game's layout.


def test_a_request_that_fails_for_lack_of_room_is_told_as_that(page):
    build_mara(page)
    # Chromium runs out of room only as it commits, so a clash of keys stands in.
    page.evaluate("""() => {
      IDBObjectStore.prototype.put = IDBObjectStore.prototype.add;
      const value = new DOMException("", "QuotaExceededError");
      Object.defineProperty(IDBRequest.prototype, "error", { value });
    }""")
    enter(page, "might", "5")
    expect(page.get_by_role("alert")).to_contain_text("storage is full")
