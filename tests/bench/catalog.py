"""A catalog of 2,000 entries and 2 MB of text, in an imported game."""

from statistics import median

from tests.bench.inputs import carrying, spell_game
from tests.bench.rig import UNPACED, Row, awaited, open_imported
from tests.bench.taps import clicking, edit_times, spread, timed

OPENED = """() => {
  const start = new Promise((done) =>
    addEventListener("click", (tap) => done(tap.timeStamp), {once: true, capture: true}));
  window.opened = appeared(".picker-list li").then(async () => (await painted()) - (await start));
}"""


def sheet_with(rig, context, count):
    page = open_imported(rig, context, carrying(spell_game(count)))
    return page, edit_times(page, "input[data-path=wits]", "[data-path=mana]", 10)


def openings(page):
    for _ in range(4):
        page.keyboard.press("Escape")
        page.wait_for_timeout(500)
        page.evaluate(OPENED)
        clicking(page, page.get_by_role("button", name="Pick a ready-made spell"))(0)
        page.wait_for_timeout(300)
        yield awaited(page, "opened")


def measure(rig):
    with rig.profile(**UNPACED) as context:
        small, few = sheet_with(rig, context, 2)
        small.close()
        page, many = sheet_with(rig, context, 2000)
        first, *later = openings(page)
        search = page.get_by_role("dialog").get_by_role("searchbox")
        queries = ["a", "ak", "b", "bo", "d", "de", "k", "ka", "m", "mi", "p", "pr"] * 2
        keys = timed(
            page, "input", ".picker-list", lambda n: search.fill(queries[n]), 19, saves=False
        )
    result = f"{median(later):.0f} ms; the first time {first:.0f} ms"
    yield Row("2,000 entries: the picker opens", "100 ms", result, max(first, *later) <= 100)
    yield Row(
        "2,000 entries: a keystroke of search", "16 ms, median", spread(keys), median(keys) <= 16
    )
    ratio = median(many) / median(few)
    result = f"{ratio:.2f}× ({median(many):.1f} ms against {median(few):.1f} ms)"
    yield Row("2,000 entries: an edit, against 2", "no more, within 10%", result, ratio <= 1.1)
