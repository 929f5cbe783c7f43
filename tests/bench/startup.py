"""From opening the page to a readable sheet and to Python's first answer, beside stock Pyodide."""

from statistics import median
from threading import Lock
from urllib.parse import urlsplit

from pyrules import Sheet
from pyrules.view.glance import link_to
from tests.bench.inputs import mara
from tests.bench.rig import Row, awaited

SAMPLE = "#/sample/essence-energy/mara"
REPEATS = 5
# Long enough for the browser to store compiled code, and for the service worker to install.
SETTLING_MS = 5000

STOCK = """window.times = appeared("html[data-engine=ready]").then((answer) => ({answer}))"""
# Taps a move as soon as the sheet is drawn, and waits for the number that it changes.
OURS = """window.times = appeared("[data-move=tire]").then(async () => {
  const readable = await painted();
  const answered = changed("[data-path=fatigue]");
  document.querySelector("[data-move=tire]").click();
  await answered;
  return {readable, answer: await painted()};
})"""
# Waits for a worked-out value, then for the sheet that Python has made of the link.
LINK = """window.times = appeared("[data-path=defense]").then(async () => {
  const readable = await painted();
  const needed = performance.getEntriesByType("resource").map(({name}) => name);
  await appeared("html[data-engine=ready] .sheet:not([data-pending]) .dock");
  return {readable, needed, answer: await painted()};
})"""


def visit(context, url, script, host, stay=300):
    page = context.new_page()
    page.wait_for_timeout(500)  # For the last tab to end, and this one to start.
    page.add_init_script(script)
    host.sent.clear()
    page.goto(url, wait_until="commit")
    times = awaited(page, "times") | {"sent": dict(host.sent)}
    page.wait_for_timeout(stay)
    times["url"] = page.url
    page.close()
    return times


def first_visit(rig, path, script, **options):
    with rig.profile(**options) as context:
        return visit(context, rig.host.url + path, script, rig.host)


def repeat_visits(rig):
    """Taken in turns, so that whatever else the machine does weighs on both."""
    host = rig.host
    with rig.profile() as stock, rig.profile() as ours:
        stored = host.url + SAMPLE
        for _ in range(2):
            visit(stock, f"{host.url}micropip.html", STOCK, host, SETTLING_MS)
            stored = visit(ours, stored, OURS, host, SETTLING_MS)["url"]
        pairs = [
            (visit(stock, f"{host.url}micropip.html", STOCK, host), visit(ours, stored, OURS, host))
            for _ in range(REPEATS)
        ]
    return zip(*pairs, strict=True)


def sooner(measure, target, ours, stock):
    result = f"{stock / ours:.1f}× ({ours:,.0f} ms against {stock:,.0f} ms)"
    return Row(measure, f"{target}× sooner than stock", result, stock / ours >= target)


def middle(visits, key):
    return median(each[key] for each in visits)


def measure(rig):
    stock, ours = repeat_visits(rig)
    baseline = middle(stock, "answer")
    yield sooner("Readable sheet, repeat visit", 20, middle(ours, "readable"), baseline)
    yield sooner("Python answering, repeat visit", 4.5, middle(ours, "answer"), baseline)

    pairs = [
        (first_visit(rig, "micropip.html", STOCK), first_visit(rig, SAMPLE, OURS)) for _ in range(3)
    ]
    stock, ours = zip(*pairs, strict=True)
    yield sooner(
        "Python answering, first visit", 3, middle(ours, "answer"), middle(stock, "answer")
    )

    # Without a service worker, all that is sent is for the first answer.
    link = link_to(Sheet(mara()), rig.host.url).removeprefix(rig.host.url)
    rig.host.bits_per_second = 10_000_000
    stock = first_visit(rig, "micropip.html", STOCK)
    ours = first_visit(rig, link, LINK, service_workers="block")
    rig.host.bits_per_second = 0
    yield sooner(
        "A link is readable on a new device, at 10 Mbit/s", 50, ours["readable"], stock["answer"]
    )
    yield sooner("Python answering for that link", 2.3, ours["answer"], stock["answer"])

    sent = ours["sent"]
    needed = {"/", *(urlsplit(url).path for url in ours["needed"] if "/worker-" not in url)}
    yield Row(
        "Downloaded for a readable link", "", f"{sum(sent.get(p, 0) for p in needed) / 1e3:.0f} KB"
    )
    whole = sum(sent.values())
    result = f"{whole / 1e6:.2f} MB; stock {sum(stock['sent'].values()) / 1e6:.2f} MB"
    yield Row("Downloaded before Python answers", "5.0 MB", result, whole <= 5e6)


def slow_link(rig):
    """Each file's bytes are compared with those of a visit that is too quick for any to stall."""
    quick = first_visit(rig, SAMPLE, OURS, service_workers="block")["sent"]
    host = rig.serve(rig.host.site)
    host.bits_per_second, host.turn = 750_000, Lock()
    with rig.profile(service_workers="block") as context:
        context.set_default_timeout(180_000)
        slow = visit(context, host.url + SAMPLE, OURS, host)
    twice = sum(max(0, sent - quick.get(path, sent)) for path, sent in slow["sent"].items())
    yield Row(
        "First visit at 750 kbit/s, with files sent one after another",
        "no byte twice",
        f"{slow['answer'] / 1e3:.0f} s, {sum(slow['sent'].values()) / 1e6:.2f} MB; {twice:,} twice",
        not twice,
    )
