"""The odds of an attack at one target, and the list of thirty."""

from statistics import median

import pyrules
from pyrules.game.targets import takes_target
from tests.bench.rig import UNPACED, Row, open_at_rest
from tests.bench.workloads import TEMPLATES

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
# For each attack, the round trips to the worker: the first and the next at one target, then thirty.
EVERY_GAME = """async (attacks) => {
  const times = [];
  for (const {character, path, targets} of attacks) {
    for (const each of [character, ...targets]) {
      await pyrules.engine.call("sheet.load", {character: each});
    }
    const time = async (some) => {
      const others = Object.fromEntries(some.map((each, n) => [`r${n}`, each]));
      const action = {do: "move", path, at: Object.keys(others)};
      await new Promise((done) => setTimeout(done, 50));
      const start = performance.now();
      await pyrules.engine.call("targets.odds", {character, others, action});
      return performance.now() - start;
    };
    const pack = Array.from({length: 30}, (_, n) => ({...targets[n % 5], name: `Foe ${n}`}));
    times.push([await time([targets[0]]), await time([targets[1]]), await time(pack)]);
  }
  return times;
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


def attacks():
    """Each game's moves at a target, by each of its samples. The five targets differ a little."""
    games = map(pyrules.load_game, [*pyrules.game_ids(), *sorted(TEMPLATES.iterdir())])
    for sheet in (pyrules.sample(game, id) for game in games for id in game.spec["samples"]):
        game = sheet.game
        moves = {path: move for path, move in game.moves.items() if "." not in path}
        for name, table in game.tables.items():
            rows = sheet.evaluation.rows(name)
            moves |= {f"{row}.{id}": move for row in rows for id, move in table.moves.items()}
        targets = [
            sheet.character | {"counters": {"c": {"label": "Luck", "value": n}}} for n in range(5)
        ]
        for path, move in moves.items():
            if takes_target(game, move):
                yield game.id, {"character": sheet.character, "path": path, "targets": targets}


def every_game(rig):
    games, asked = zip(*attacks(), strict=True)
    with rig.probe() as page:
        # The first run only loads Python's code for targets.
        times = page.evaluate(EVERY_GAME, [asked[0], *asked])[1:]
    for title, goal, at in (
        ("The slowest odds at one target, of any game or template", 20, 1),
        ("The same, the first time that those dice are counted", 20, 0),
        ("The slowest odds at 30 targets of five kinds", None, 2),
    ):
        time, game = max((each[at], game) for each, game in zip(times, games, strict=True))
        yield Row(
            title, f"{goal} ms" if goal else "", f"{time:.0f} ms (`{game}`)", goal and time < goal
        )


def measure(rig):
    yield from every_game(rig)
    with rig.profile(**UNPACED) as context:
        listed, answered = list_times(context, f"{rig.host.url}#/party/one", [1])
        shown, filled = list_times(context, f"{rig.host.url}#/party/thirty", [6] * 5)
    odds = answered - listed
    yield Row("An attack's odds at one target", "20 ms", f"{odds:.0f} ms after its list", odds < 20)
    result = f"{shown:.0f} ms; all odds, of five kinds, in {filled:.0f}"
    yield Row("The list of 30 targets", "100 ms", result, shown < 100)
