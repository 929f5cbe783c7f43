"""From a real key press or click to its result painted and saved, and how that grows."""

import gc
import tracemalloc
from pathlib import Path
from statistics import median

import tomlkit

import pyrules
from pyrules.sheet.changes import put
from pyrules.site.additions import NOTHING
from pyrules.site.assemble import build_site
from pyrules.view.sheet import sheet_view
from tests.bench.inputs import GAME, carrying, mara, padded_game, tenfold_game
from tests.bench.rig import UNPACED, Row, awaited, open_at_rest, open_imported, p95
from tests.bench.sizes import armed
from tests.games.templates.playing import template

# The dock names each step once Python has answered, in the same frame as the new numbers.
# The page says "saved" between a job's two transactions too, so this waits for the job's receipt.
LISTEN = """([event, selector, saves]) => {
  const start = new Promise((done) =>
    addEventListener(event, (tap) => done(tap.timeStamp), {once: true, capture: true}));
  const stored = saves && new Promise((done) => {
    const {add} = IDBObjectStore.prototype;
    IDBObjectStore.prototype.add = function (...given) {
      if (this.name === "receipts") {
        IDBObjectStore.prototype.add = add;
        this.transaction.addEventListener("complete", ({timeStamp}) => done(timeStamp));
      }
      return add.apply(this, given);
    };
  });
  window.elapsed = changed(selector).then(async () =>
    Math.max(await painted(), await stored) - (await start));
}"""
WARM_UP = 5
# A quick finger. With no time at all, the press itself is still being drawn when the tap counts.
PRESS_MS = 60


def clicking(page, target):
    def click(_):
        # Any sooner, it would be ignored as the second half of a double tap.
        page.locator(".tap-cover").wait_for(state="detached")
        box = target.bounding_box()  # A new condition may have moved it.
        page.mouse.click(box["x"] + 10, box["y"] + 10, delay=PRESS_MS)

    return click


def time_of(page, event, selector, tap, turn, saves=True):
    page.evaluate(LISTEN, [event, selector, saves])
    tap(turn)
    page.wait_for_timeout(120)  # Asking sooner would compete.
    return awaited(page, "elapsed")


def timed(page, event, selector, tap, count, saves=True, warm_up=WARM_UP):
    turns = range(warm_up + count)
    return [time_of(page, event, selector, tap, turn, saves) for turn in turns][warm_up:]


def tap_times(rig, host, game, count):
    with rig.profile(**UNPACED) as context:
        page = open_at_rest(context, f"{host.url}#/sample/{game}/mara")
        defend = page.locator("[data-move=defend]").first
        defend.click()
        page.locator(".dock .step-total").wait_for()
        move = clicking(page, defend)
        moves = timed(page, "click", ".dock-last", move, count)

        page.get_by_role("link", name="Build").click()
        return edit_times(
            page, "input[data-path=might]", "[data-path=carry_capacity]", count
        ), moves


def edit_times(page, field, result, count, history=".dock-last"):
    """A keystroke shows the new numbers, and Enter saves them. Each edit counts as the slower."""

    def write(turn):
        page.keyboard.press("ControlOrMeta+a", delay=PRESS_MS)
        page.keyboard.insert_text(str(5 + turn % 4))

    def enter(_):
        page.keyboard.press("Enter")

    def edit(turn):
        page.locator(field).focus()
        shown = time_of(page, "input", result, write, turn, saves=not history)
        return max(shown, time_of(page, "keydown", history, enter, turn)) if history else shown

    return [edit(turn) for turn in range(WARM_UP + count)][WARM_UP:]


def bare_edit_times(rig, count):
    host = rig.serve({"index.html": Path(__file__).with_name("bare.html").read_bytes()})
    with rig.profile(**UNPACED) as context:
        page = context.new_page()
        page.goto(host.url)
        return edit_times(page, "input", "output", count, history=None)


def spread(times):
    return f"{p95(times):.1f} ms (median {median(times):.1f})"


def memory_of_an_edit(game):
    # The first view fills the process's cache of paths, which earlier rows fill for one game only.
    sheet_view(pyrules.sample(game, "mara"))
    sheet = pyrules.sample(game, "mara")
    gc.collect()  # Empties Python's lists of spare objects, whose reuse would go uncounted.
    tracemalloc.start()
    sheet_view(sheet.what_if(might=7))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def measure(rig):
    edits, moves = tap_times(rig, rig.host, GAME, 40)
    for name, times in (("Edit", edits), ("Move", moves)):
        target = "16 ms, 95th percentile"
        yield Row(f"{name} to painted and saved", target, spread(times), p95(times) <= 16)
    usual, large = (
        imported_edit(rig, each) for each in (mara(), carrying(padded_game(), **mara()["values"]))
    )
    result = f"{large / usual:.2f}× ({large:.1f} ms against {usual:.1f} ms)"
    yield Row("An edit on an imported game of 300 KB", "at most 1.5×", result, large <= 1.5 * usual)
    shared = with_crew_and_companion(rig)
    result = f"{shared / usual:.2f}× ({shared:.1f} ms against {usual:.1f} ms)"
    yield Row("An edit with a crew and a companion", "at most 1.2×", result, shared <= 1.2 * usual)
    laden = imported_edit(rig, armed(500), 6)
    yield Row("An edit with 500 weapons", "50 ms, median", f"{laden:.0f} ms", laden <= 50)


def with_crew_and_companion(rig):
    """The character's edit works out a value that reads both of the other sheets."""
    data = pyrules.load_game(GAME).spec | {"id": "with-others", "refers_to": ["crew", "familiar"]}
    templates = {"crew": "crew", "familiar": "classes"}
    data["kinds"] = {kind: template(id).spec["kinds"][kind] for kind, id in templates.items()}
    data["functions"] = data.get("functions", {}) | template("crew").spec["functions"]
    grants = [{"on": "character", "to": "carry_capacity", "add": "crew.standing + familiar.health"}]
    for kind, table in (("crew", "upgrades"), ("familiar", "shapes")):
        data["kinds"][kind] = put(
            data["kinds"][kind], ["tables", table, "catalog"], {"mule": {"grants": grants}}
        )
    character = carrying(data, **mara()["values"])
    character["sheets"] = {
        "crew": {"values": {"upgrades": {"mule": {"entry": "mule"}}}},
        "familiar": {"values": {"shapes": {"mule": {"entry": "mule"}}}},
    }
    return imported_edit(rig, character)


def imported_edit(rig, character, count=20):
    with rig.profile(**UNPACED) as context:
        page = open_imported(rig, context, character)
        field, result = "input[data-path=might]", "[data-path=carry_capacity]"
        return median(edit_times(page, field, result, count))


def growth(rig):
    yield Row("An edit in a bare page, without Python", "", spread(bare_edit_times(rig, 40)))
    file = rig.folder / "tenfold.toml"
    file.write_text(tomlkit.dumps(tenfold_game()), "utf-8")
    site = build_site(NOTHING._replace(games={"tenfold": {"game.toml": file.read_bytes()}}))
    host = rig.serve(site)
    usual, large = (tap_times(rig, host, game, 10) for game in (GAME, "tenfold"))
    ratios = [median(ten) / median(one) for ten, one in zip(large, usual, strict=True)]
    ratios.append(
        memory_of_an_edit(pyrules.load_game(file)) / memory_of_an_edit(pyrules.load_game(GAME))
    )
    result = "edit {:.1f}×, move {:.1f}×, memory {:.1f}×".format(*ratios)
    yield Row("Ten times the rows and rules", "at most 10×", result, max(ratios) <= 10)
