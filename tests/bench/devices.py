"""Filling a newly paired device from a small library and from a large one, on loopback."""

import json
import time

from pyrules.site.relay import running_relay
from pyrules.site.relay_list import served_relay
from tests.bench.inputs import mara
from tests.bench.rig import Row, open_at_rest
from tests.browser.live import accept_pairing, pairing_link

SMALL, LARGE = 10, 1000


def measure(rig):
    small, large = (seconds_to_pair(rig, size) for size in (SMALL, LARGE))
    ratio = large / small
    measure = f"Pairing a library of {LARGE:,} characters, against one of {SMALL}"
    result = f"{ratio:.0f}× ({large:.1f} s against {small:.1f} s)"
    yield Row(measure, f"at most {LARGE // SMALL}×", result, ratio <= LARGE / SMALL)


def seconds_to_pair(rig, size):
    """From the tap that makes the link until both devices say that they are in step."""
    characters = [mara() | {"id": f"c{n}", "name": f"Mara {n}"} for n in range(size)]
    backup = rig.folder / "backup.json"
    backup.write_text(json.dumps({"format": 1, "kind": "library", "characters": characters}))
    with running_relay("127.0.0.1") as port, rig.profile() as full, rig.profile() as empty:
        host = rig.serve(rig.host.site)
        host.own = served_relay(port, host.url)
        laptop, phone = (open_at_rest(device, host.url) for device in (full, empty))
        laptop.get_by_role("button", name="Import").first.click()
        laptop.locator("dialog input[type=file]").set_input_files(backup)
        laptop.get_by_role("heading", name="Imported").wait_for()
        laptop.keyboard.press("Escape")

        start = time.perf_counter()
        accept_pairing(phone, pairing_link(laptop))
        for page in (phone, laptop):
            page.get_by_text("In step.", exact=True).wait_for(timeout=300_000)
        return time.perf_counter() - start
