"""The functions of formulas, as the formula box lists them: each with an example."""

from typing import Any

from typing_extensions import TypedDict

from pyrules.formula.calls import USAGE
from pyrules.formula.functions import FUNCTIONS
from pyrules.formula.rolled import READERS
from pyrules.make.source import table_at

ROLL_WORDS = {
    "roll": "The total of the roll",
    "natural": "The total of the dice alone, with no modifier",
    "against": "The total of the opposing roll",
    "outcome": "Which outcome the roll had, as in outcome == 'hit'",
    "face": "In a reroll, what one die shows",
}
"""What a formula can name once dice have been rolled."""

# Heading → example → what it gives. Examples name a game with `might`, `armor` and `gear`.
EXAMPLES = {
    "Numbers": {
        "min(might, 3)": "The smallest of them.",
        "max(might, 1)": "The largest of them.",
        "floor(might / 2)": "Rounded down.",
        "ceil(might / 2)": "Rounded up.",
        "round(might / 2)": "Rounded to the nearest whole number.",
        "abs(might - 3)": "Without its minus sign.",
        "step(might, {0: 1, 3: 2, 6: 3})": "By steps: 1 from 0, 2 from 3, and 3 from 6.",
    },
    "Dice to roll": {
        "dice(might, 6)": "As many six-sided dice as Might.",
        "highest(4d6, 3)": "Four dice, of which the highest three count.",
        "lowest(2d20)": "Two dice, of which the lower counts.",
        "successes(5d10, 8)": "How many of the dice show 8 or more.",
        "explode(1d6)": "A die that shows its top face adds another die.",
        "compound(1d6)": "A die that shows its top face is rolled again, and added to itself.",
        "reroll(2d6, 1)": "Dice that show 1 or less are rolled again, once.",
        "advantage(1d20)": "Rolled twice, and the better total counts.",
        "disadvantage(1d20)": "Rolled twice, and the worse total counts.",
        "fate(4)": "Four Fate dice.",
        "tens(1)": "A die that shows 00 to 90.",
        "faces(successes(3d6, 5))": "The same dice, added up and not counted.",
    },
    "Dice that were rolled": {
        "showing(6)": "How many dice show a 6.",
        "showing(1, 3)": "How many dice show 1 to 3.",
        "highest(roll)": "The highest die.",
        "lowest(roll)": "The lowest die.",
        "face(roll, 2)": "The second highest die.",
        "matches(roll)": "The most dice that show the same face.",
        "natural(roll)": "The total of the dice alone, with no modifier.",
        "rolled(2d6)": "In a step, or an outcome’s text: rolls these dice there and then.",
    },
    "Tables": {
        "count(gear)": "How many rows Gear has.",
        "sum(item.weight for item in gear)": "A column, added up.",
        "any(item.weight > 5 for item in gear)": "Whether it holds for some row.",
        "all(item.weight < 5 for item in gear)": "Whether it holds for every row.",
        "has(gear.rope)": "Whether that entry of the catalog was picked.",
        "tagged(gear.rope, 'Tool')": "Whether a row’s entry has that tag.",
    },
    "What a value would be": {
        "unmodified(might)": "Before any modifier.",
        "without(tired, might)": "Without that one modifier.",
        "given(armor='none', might)": "If an input were otherwise.",
        "known(might)": "Whether the player has filled it in.",
    },
}


class FunctionExample(TypedDict):
    name: str
    example: str
    help: str
    heading: str


def function_examples(data: dict[str, Any]) -> list[FunctionExample]:
    """The game's own come first. One that has no example here is listed by its form."""
    own = {
        f"{name}({', '.join(map(str, table_at(spec, 'parameters').values()))})": str(
            table_at(spec).get("formula", "")
        )
        for name, spec in table_at(data, "functions").items()
    }
    described = {_name(example) for examples in EXAMPLES.values() for example in examples}
    names = dict.fromkeys([*FUNCTIONS, *USAGE, *(name for name, _ in READERS)])
    others = {USAGE.get(name, f"{name}(…)"): "" for name in names if name not in described}
    return [
        FunctionExample(name=_name(example), example=example, help=help, heading=heading)
        for heading, examples in {"This game’s own": own, **EXAMPLES, "Others": others}.items()
        for example, help in examples.items()
    ]


def _name(example: str) -> str:
    return example.partition("(")[0]
