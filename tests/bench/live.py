"""A live table of six devices on loopback, and a relay that carries fifty such tables."""

import json
from contextlib import ExitStack
from statistics import median

from nostr_sdk import EventBuilder, Keys, Kind, Tag, Timestamp

from pyrules.site.relay import APPLICATION_DATA, running_relay
from pyrules.site.relay_list import served_relay
from pyrules.site.toolchain import node_program, run
from tests.bench.inputs import mara
from tests.bench.rig import UNPACED, Row, awaited, open_at_rest
from tests.bench.taps import clicking, timed
from tests.browser.live import invitation, join, start_campaign, with_character

PLAYERS, TAPS = 5, 20
TABLES, DEVICES, ROUNDS = 50, 6, 5
# The pages share one machine, and so one clock.
TAPPED = """() => { window.tapped = new Promise((done) => addEventListener(
  "click", (tap) => done(performance.timeOrigin + tap.timeStamp), {once: true, capture: true})) }"""
SHOWN = """(selector) => {
  window.shown = changed(selector).then(painted).then((time) => performance.timeOrigin + time) }"""
JOINED = """window.joined = Promise.all([
  appeared("html[data-engine=ready]"), appeared(".table-choices").then(painted),
]).then(([python, table]) => Math.max(1, table - python))"""
# Node runs it, as Chromium opens only 255 sockets. The events are signed beforehand.
LOAD = """(async ([url, tables, expected]) => {
  let heard = 0, last = performance.now(), start = last;
  const finish = () => {
    console.log(JSON.stringify([heard, last - start]));
    process.exit();
  };
  // A refused socket or a dropped delivery ends the run, and shows in its count.
  const silence = setTimeout(finish, 10_000);
  const connect = (topic, events) => new Promise((done) => {
    const socket = new WebSocket(url);
    socket.onopen = () => socket.send(JSON.stringify(["REQ", "all", {"#t": [topic]}]));
    socket.onmessage = ({data}) => {
      last = performance.now();
      silence.refresh();
      if (data.startsWith('["EOSE"')) done({socket, events});
      else if (data.startsWith('["EVENT"') && ++heard === expected) finish();
    };
  });
  const devices = [];
  for (const [topic, table] of Object.entries(tables))
    for (const events of table) devices.push(await connect(topic, events));
  start = performance.now();
  for (const round of devices[0].events.keys()) {
    for (const {socket, events} of devices) socket.send(`["EVENT",${events[round]}]`);
    await new Promise((done) => setTimeout(done, 1000));
  }
})(JSON.parse(require("node:fs").readFileSync(0, "utf8")))"""


def measure(rig):
    with running_relay("127.0.0.1") as port, ExitStack() as stack:
        host = rig.serve(rig.host.site)
        host.own = served_relay(port, host.url)
        devices = [stack.enter_context(rig.profile(**UNPACED)) for _ in range(1 + PLAYERS)]
        yield from table_rows(devices, host.url)
    with running_relay("127.0.0.1") as port:
        yield relay_row(port)


def table_rows(devices, url):
    gm, *players = (open_at_rest(device, url, rest=0) for device in devices)
    sockets, sent = [], []
    for number, page in enumerate(players):
        with_character(page, url, mara() | {"name": f"Player {number}"})
    tapper, *others = players
    tapper.on("websocket", lambda socket: sockets.append(socket))
    tap = clicking(tapper, tapper.locator("[data-move=counteraction]").first)
    alone = timed(tapper, "click", ".dock-last", tap, TAPS)

    start_campaign(gm, url)
    gm.get_by_role("button", name="Go live").click()
    link = invitation(gm)
    join(tapper, link, "Player 0")
    joins = []
    for number, page in enumerate(others, 1):
        page.goto("about:blank")
        page.add_init_script(JOINED)
        page.goto(link)
        joins.append(awaited(page, "joined"))
        join(page, link, f"Player {number}")
    gm.locator(".combatant .sheet").nth(PLAYERS - 1).wait_for()
    gm.wait_for_timeout(2000)

    sockets[-1].on("framesent", lambda frame: sent.append(frame))
    live = timed(tapper, "click", ".dock-last", tap, TAPS)
    trips = []
    for turn in range(TAPS):
        tapper.evaluate(TAPPED)
        gm.evaluate(SHOWN, ".combatant .sheet")
        tap(turn)
        gm.wait_for_timeout(400)
        trips.append(awaited(gm, "shown") - awaited(tapper, "tapped"))

    trip, cost = median(trips), median(live) / median(alone)
    size = sum(len(frame) for frame in sent if frame.startswith('["EVENT"')) / (2 * TAPS + 5)
    yield Row("Live: a tap to the GM's screen", "100 ms, median", f"{trip:.0f} ms", trip <= 100)
    result = f"{cost:.2f}× ({median(live):.1f} ms against {median(alone):.1f} ms)"
    yield Row("Live: that tap on its own device", "at most 1.1×", result, cost <= 1.1)
    yield Row("Live: sent for a tap", "under 2 KB", f"{size / 1000:.1f} KB", size < 2000)
    wait = median(joins)
    yield Row("Live: a joiner has the table", "1 s after Python", f"{wait:.0f} ms", wait <= 1000)


def relay_row(port):
    tables = {f"table-{n}": [signed(f"table-{n}") for _ in range(DEVICES)] for n in range(TABLES)}
    expected = TABLES * DEVICES * ROUNDS * DEVICES
    given = json.dumps([f"ws://127.0.0.1:{port}", tables, expected])
    node = (node_program("node"), "--experimental-websocket", "--eval", LOAD)
    heard, elapsed = json.loads(run("load the relay", *node, given=given))
    result = f"{heard:,} of {expected:,} deliveries, in {elapsed / 1000:.1f} s"
    measure = f"One relay, 50 tables of six, each device tapping once a second for {ROUNDS} s"
    return Row(measure, "all arrive", result, heard == expected)


def signed(topic):
    """One device's events, each of an ordinary tap's size."""
    keys, tags = Keys.generate(), [Tag.identifier("state"), Tag.hashtag(topic)]
    builder = EventBuilder(Kind(APPLICATION_DATA), "x" * 1200).tags(tags)
    stamps = (Timestamp.from_secs(1_700_000_000 + round) for round in range(ROUNDS))
    return [builder.custom_created_at(stamp).finalize(keys).as_json() for stamp in stamps]
