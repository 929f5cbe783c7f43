"""The GM's screen with many combatants, and the preview of a house rule."""

from statistics import median

from tests.bench.inputs import GAME
from tests.bench.rig import UNPACED, Row, awaited, open_at_rest, p95
from tests.bench.taps import clicking, timed

SAVED = "[data-saved=saved]"
DOCK = ".party-dock .dock-last"
LAST_SEAT = ".combatant:nth-child(200) .sheet"
FORGET_VIEWS = """() => new Promise((done) => {
  indexedDB.open("pyrules-library").onsuccess = ({target: {result: database}}) => {
    const transaction = database.transaction("sheetViews", "readwrite");
    transaction.objectStore("sheetViews").clear();
    transaction.oncomplete = done;
  };
})"""


def add_wolves(page, count):
    seated = page.locator(".combatant").count()
    page.get_by_role("button", name="Add a creature").click()
    page.get_by_role("button", name="Add weapon").click()
    totals = {"name": "Wolf", "count": str(count), "health_max": "9", "rows.0.name": "Bite"}
    for name, text in totals.items():
        page.locator(f'[name="{name}"]').fill(text)
    page.keyboard.press("Enter")
    page.locator(f".combatant:nth-child({seated + count}) .sheet").first.wait_for()


def opening(context, url, selector):
    """A new page, and the time to the frame that has `selector`."""
    page = context.new_page()
    page.add_init_script(f'window.drawn = appeared("{selector}").then(painted)')
    page.goto(url, wait_until="commit")
    return page, awaited(page, "drawn")


def full_screen(context, url):
    """The times to open 200 seats from their stored views, and with none."""
    page = open_at_rest(context, url)
    for _ in range(4):
        add_wolves(page, 50)
    page.locator(SAVED).wait_for()
    page.close()
    page, stored = opening(context, url, LAST_SEAT)
    page.evaluate(FORGET_VIEWS)
    page.close()
    page, afresh = opening(context, url, LAST_SEAT)
    page.close()
    return stored, afresh


def screen(context, url, count):
    """The times of a move, a turn, a roll for everyone, and the screen's next opening."""
    page = open_at_rest(context, url)
    add_wolves(page, count)
    page.get_by_role("button", name="Start the fight").click()
    page.wait_for_timeout(1000)

    move = clicking(page, page.locator("[data-move=counteraction]").first)
    moves = timed(page, "click", DOCK, move, 40)
    # Finding it by its role would keep the page busy for 80 ms before each tap.
    turn = clicking(page, page.locator(".party-turns .primary"))
    turns = timed(page, "click", DOCK, turn, 40)
    roll = clicking(page, page.get_by_role("button", name="Roll initiative"))
    [everyone] = timed(page, "click", DOCK, roll, 1, warm_up=0)
    page.close()

    page, drawn = opening(context, url, ".combatant .sheet")
    page.close()
    return moves, turns, everyone, drawn


def previews(context, url):
    page = open_at_rest(context, f"{url}#/sample/{GAME}/mara/build")
    page.locator("[data-path=carry_capacity]").first.click()
    page.get_by_role("button", name="House rule").click()
    formula = page.get_by_label("Formula", exact=True)
    formula.fill("1")
    page.get_by_text("Would be").wait_for()
    return timed(
        page, "input", ".house-rule-preview", lambda n: formula.fill(str(n + 2)), 10, saves=False
    )


def measure(rig):
    with rig.profile(**UNPACED) as context:
        few, many = (screen(context, f"{rig.host.url}#/party/{n}", n) for n in (3, 30))
        previewed = previews(context, rig.host.url)
    for name, small, large in zip(("a move", "next turn"), few, many, strict=False):
        growth = median(large) / median(small)
        result = f"{p95(large):.1f} ms (median {median(large):.1f}), {growth:.1f}× that with 3"
        yield Row(f"30 combatants: {name}", "16 ms, 95th percentile", result, p95(large) <= 16)
    yield Row("30 combatants: initiative for all", "", f"{many[2]:.0f} ms")
    yield Row("30 combatants: drawn, before Python", "", f"{many[3]:.0f} ms, {few[3]:.0f} with 3")
    result = f"{median(previewed):.0f} ms, of which 150 wait for more typing"
    yield Row("A house rule's keystroke to its preview", "", result)
    with rig.profile(**UNPACED) as context:
        stored, afresh = full_screen(context, f"{rig.host.url}#/party/full")
    result = f"{stored / 1e3:.1f} s; {afresh / 1e3:.1f} s with no stored views"
    yield Row("Opening 200 seats", "2 s", result, max(stored, afresh) <= 2000)
