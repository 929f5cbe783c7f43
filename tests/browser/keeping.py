"""What the tests of the library share."""

import json
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.driving import wait_for_engine
from tests.browser.sheets import button
from tests.browser.waiting import wait_until

NEW = "#/new/essence-energy"
MARA = {
    "format": 1,
    "game": "essence-energy",
    "id": "mara",
    "name": "Mara",
    "values": {"might": 3, "vitality": 4},
}


def field(page, path):
    return page.locator(f'input[data-path="{path}"]').first


def enter(page, path, text):
    field(page, path).fill(text)
    field(page, path).press("Enter")


def expect_capacity(page, pounds):
    """Carry capacity is (Might + Vitality) × 25, so it shows that Python saw both."""
    expect(page.locator('[data-path="carry_capacity"]').first).to_contain_text(str(pounds))


def expect_saved(page):
    """Every action is stored, although it may still be waiting for Python."""
    expect(page.locator('[data-saved="saved"]')).to_be_visible()


def wait_until_done(page):
    """Wait until Python has done every action that was taken, and results and views are stored."""
    count = 'return ask(store("queue").count())'
    wait_until(lambda: in_database(page, count) == 0, "no action waits")
    expect(page.locator('[data-saved="writing"]')).to_have_count(0)


def go_home(page):
    page.get_by_role("link", name="Library", exact=True).click()


def listed(page):
    return page.locator(".card-row bdi")


def build_mara(page):
    """Type in a character with Might 3 and Vitality 4, and give the address of its Build tab."""
    page.goto(NEW)
    for path, value in {"name": "Mara", "might": "3", "vitality": "4"}.items():
        enter(page, path, value)
    wait_for_engine(page)
    expect_capacity(page, 175)
    expect_saved(page)
    wait_until_done(page)
    return page.url


def import_file(page, content, name="import.json"):
    """From the home page. `content` is bytes, or data to write as JSON."""
    button(page, "Import").click()
    data = content if isinstance(content, bytes) else json.dumps(content).encode()
    file = {"name": name, "mimeType": "application/json", "buffer": data}
    page.locator("dialog input[type=file]").set_input_files(file)


def backup_of(*characters, **more):
    return {"format": 1, "kind": "library", "characters": list(characters), **more}


def download(page, name):
    page.evaluate("delete window.showSaveFilePicker")  # As in Firefox: no test can answer it.
    with page.expect_download() as started:
        button(page, name).click()
    return json.loads(Path(started.value.path()).read_bytes())


def in_database(page, body, argument=None):
    """Run `body` in a transaction, with `store(name)`, `ask(request)` and `argument` to hand."""
    return page.evaluate(
        f"""async (argument) => {{
          const ask = (request) => new Promise((resolve, reject) => {{
            request.onsuccess = () => resolve(request.result);
            request.onerror = () => reject(request.error);
          }});
          const database = await ask(indexedDB.open("pyrules-library"));
          const tx = database.transaction(database.objectStoreNames, "readwrite");
          const complete = new Promise((resolve, reject) => {{
            tx.oncomplete = resolve;
            tx.onabort = () => reject(tx.error);
          }});
          const store = (name) => tx.objectStore(name);
          const result = await (async () => {{ {body} }})();
          await complete;
          database.close();
          return result;
        }}""",
        argument,
    )


def stored_characters(page):
    return stored_documents(page, "character")


def stored_documents(page, kind):
    wait_until_done(page)
    body = (
        'return ask(store("documents").getAll(IDBKeyRange.bound(`${argument}/`, `${argument}0`)))'
    )
    return [record["value"] for record in in_database(page, body, kind) if record.get("value")]


def backed_up(backup, kind="character"):
    return [each["data"] for each in backup["documents"] if each["kind"] == kind]


def fill_storage(page):
    """Make this page's writes fail for lack of room."""
    page.evaluate("""() => {
      window.put = IDBObjectStore.prototype.put;
      window.add = IDBObjectStore.prototype.add;
      IDBObjectStore.prototype.put = IDBObjectStore.prototype.add = () => {
        throw new DOMException("", "QuotaExceededError");
      };
    }""")


def save_again_with_room(page):
    """Room comes only with the tap. Any sooner, another save might take the button away."""
    page.evaluate("""() => addEventListener(
      "click", () => Object.assign(IDBObjectStore.prototype, { put, add }), true)""")
    page.get_by_role("button", name="Try saving again").click()


def hold_python(page):
    """Keep Python from starting in this page, until the returned function is called."""
    held = []
    page.route("**/assets/worker-*.js", lambda route: held.append(route))

    def release():
        page.route("**/assets/worker-*.js", lambda route: route.continue_())
        for route in held:
            route.continue_()

    return release
