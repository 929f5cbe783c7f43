"""Waiting for what `expect` can't see, so that no test depends on the machine's speed."""

import time
from contextlib import contextmanager

PATIENCE_SECONDS = 30
# The page's timers that would take something away from under a slow test.
DOUBLE_TAP_MS = 450
COPIED_MS = 2_500
NEWS_MS = 12_000

_HOLD_TIMERS = """(delay) => {
  const [start, held] = [setTimeout, []];
  window.setTimeout = (work, ms, ...given) =>
    ms === delay ? void held.push(() => work(...given)) : start(work, ms, ...given);
  const release = () => {
    window.setTimeout = start;
    for (const work of held) work();
  };
  return { held, release };
}"""


def wait_until(check, state):
    """`state` says in words what `check` looks for."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not check():
        assert time.monotonic() < deadline, f"Waited in vain until {state}"
        time.sleep(0.02)


@contextmanager
def timers_held(page, delay):
    """The timers of this delay that the page starts in the block run out only at its end."""
    timers = page.evaluate_handle(_HOLD_TIMERS, delay)
    yield
    wait_until(lambda: timers.evaluate("({ held }) => held.length"), f"a {delay} ms timer starts")
    timers.evaluate("({ release }) => release()")


def visit(page, address):
    """Go to another page of the app. `goto` returns while the last one still takes taps."""
    left = page.wait_for_selector("#app main", state="attached")
    page.goto(address)
    page.wait_for_function("(left) => !left.isConnected", arg=left)
