"""The odds of an attack at one target, and the list of thirty."""

from statistics import median

from tests.bench.rig import UNPACED, Row, open_at_rest

# The time from a tap until the list has so many lines, and until it has so many odds.
TIMES = """async (count) => {
  const start = performance.now();
  const until = async (selector) => {
    while (document.querySelectorAll(selector).length < count) {
      await new Promise((resolve) => setTimeout(resolve));
    }
    return performance.now() - start;
  };
  document.querySelector(".combatant [data-move$=strike]").click();
  return [await until(".target"), await until(".target[data-target]")];
}"""
BITE = {"rows.0.name": "Bite", "rows.0.attack": "1d10+6", "rows.0.damage_roll": "1d8+1"}


def list_times(context, url, packs):
    """With one attacker, and these numbers of creatures that are alike."""
    page = open_at_rest(context, url)
    for kind, count in enumerate([1, *packs]):
        page.get_by_role("button", name="Add a creature").click()
        page.get_by_role("button", name="Add weapon").click()
        totals = {"name": f"Wolf {kind}x", "count": str(count), "defense": "2d6+5"}
        for name, text in (totals | BITE | {"health_max": str(9 + kind)}).items():
            page.locator(f'[name="{name}"]').fill(text)
        page.keyboard.press("Enter")
        page.get_by_role("dialog").wait_for(state="detached")
    times = []
    for _ in range(9):
        page.wait_for_timeout(300)
        times.append(page.evaluate(TIMES, sum(packs)))
        page.keyboard.press("Escape")
    page.close()
    return [median(each) for each in zip(*times[2:], strict=True)]


def measure(rig):
    with rig.profile(**UNPACED) as context:
        listed, answered = list_times(context, f"{rig.host.url}#/party/one", [1])
        shown, filled = list_times(context, f"{rig.host.url}#/party/thirty", [6] * 5)
    odds = answered - listed
    yield Row("An attack's odds at one target", "20 ms", f"{odds:.0f} ms after its list", odds < 20)
    result = f"{shown:.0f} ms; all odds, of five kinds, in {filled:.0f}"
    yield Row("The list of 30 targets", "100 ms", result, shown < 100)
