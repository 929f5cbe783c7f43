"""What is measured without a browser: how a sheet grows with its rows, and a snippet's length."""

import time

import pyrules
from pyrules.view.embed.content import make_embed
from pyrules.view.embed.snippets import snippet
from pyrules.view.sheet import sheet_view
from tests.bench.inputs import GAME, mara
from tests.bench.rig import Row

# The iframes of release 0.1.0.
RELEASED = {"mara": 10_777, "tamsin": 10_343}


def armed(count):
    character = mara()
    sword = character["values"]["weapons"]["sword"]
    weapons = {f"w{n}": sword | {"name": f"Sword {n}"} for n in range(count)}
    return character | {"values": character["values"] | {"weapons": weapons}}


def whole_sheet(count):
    """The least processor time of some runs, and how many values were in error."""
    character, times = armed(count), []
    for _ in range(5):
        start = time.process_time()
        view = sheet_view(pyrules.Sheet(character))
        times.append(time.process_time() - start)
    return min(times), sum("fault" in cell for cell in view["cells"].values())


def measure(_):
    (few, _), (many, _), (_, errors) = map(whole_sheet, (45, 450, 500))
    yield Row(
        "A whole sheet with 450 weapons, against 45",
        "at most 11×, and right at 500",
        f"{many / few:.1f}× ({many:.2f} s against {few:.3f} s); {errors} errors at 500",
        many / few <= 11 and not errors,
    )
    lengths = {
        id: len(
            snippet(
                *make_embed(pyrules.sample(GAME, id), {"show": "sheet"}),
                "iframe",
                "https://example.org/sheet/",
            )
        )
        for id in RELEASED
    }
    yield Row(
        "Embed snippet of a whole sheet",
        " and ".join(f"{length // 2:,}" for length in RELEASED.values()) + " characters",
        " and ".join(f"{length:,}" for length in lengths.values()),
        all(lengths[id] <= length / 2 for id, length in RELEASED.items()),
    )
