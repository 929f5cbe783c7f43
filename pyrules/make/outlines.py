"""The sorts of thing that a game has, and which keys the form of each leads with.

The schema knows one kind of input and one of step. A designer thinks of a meter or a choice, and of
changing a value or saying something.
"""

from typing import NamedTuple

from pyrules.game.definitions import OPERATIONS
from pyrules.make.keywords import Keyword
from pyrules.make.source import children


class Outline(NamedTuple):
    signs: str
    """A definition is of this sort if it has any of these keys, or `key=value`. Empty fits any."""
    first: str
    """The keys that are offered even while they are empty, in order."""
    help: str = ""
    summary: str = ""
    """How it reads in a list, with keys in braces."""
    others: str | None = None
    """The only other keys that go with this sort. None means that all do."""


_INPUTS = [
    Outline("choices", "label choices note", "The player picks one of a few options.", "{choices}"),
    Outline("table", "label table none note", "The player picks a row.", "One of {table}"),
    Outline("among", "label among default note", "The player picks a number to use.", "{among}"),
    Outline("type=flag", "label default note", "A box to tick.", "A checkbox"),
    Outline("type=text", "label default note", "Words that the player types.", "Text"),
    Outline("type=dice", "label default note", "Dice that the player types.", "Dice"),
    Outline(
        "of",
        "label of meter stays_full min max note",
        "A number that fills and empties in play.",
        "A meter, full at {of}",
    ),
    Outline("", "label default min max note", "A number that the player types.", "A number"),
]
_STEP, _TASK = "when each", "label note when where group_by"
_GRANT = "A modifier that comes with the entry."
_GRANTED = " ".join(["on", *OPERATIONS, "label kind otherwise"])
_CHOICE = "steps source chapter"

# The keys are models in `pyrules.game.spec`. A definition takes the first outline that fits it.
OUTLINES = {
    "GameSpec": [Outline("", "title tagline inputs rules tables moves creation layout")],
    "KindSpec": [
        Outline(
            "",
            "label note inputs rules tables moves creation layout",
            "A sheet of its own. Others read it once it is in their “Refers to”.",
        )
    ],
    "InputSpec": _INPUTS,
    "PromptSpec": _INPUTS,
    "RuleSpec": [
        Outline("like", "label formula like note", "A roll that is read like another."),
        Outline(
            "outcomes follow_ups type=dice", "label formula outcomes follow_ups note", "A roll."
        ),
        Outline("cases", "label cases note", "A value that depends on which case holds."),
        Outline("text", "label text note", "Words that are worked out."),
        Outline("", "label formula note", "A value that is worked out, and explains itself."),
    ],
    "TableSpec": [
        Outline("catalog", "label singular catalog inputs rules single note"),
        Outline("", "label singular inputs rules rows catalog note"),
    ],
    "CatalogEntrySpec": [Outline("", "name description grants requires")],
    "GrantSpec": [
        Outline("entry", "entry level when", "Another entry comes with it.", "{entry}", ""),
        Outline("choose", "choose level when", "The player chooses.", "Choose {choose}", ""),
        *(
            Outline(each, f"to {each} level when", _GRANT, f"{{to}}: {each} {{{each}}}", _GRANTED)
            for each in OPERATIONS
        ),
        Outline("", "to add level when", _GRANT, "{to}", f"entry choose {_GRANTED}"),
    ],
    "MoveSpec": [
        Outline("results", "label results roll note", "A random table."),
        Outline("against", "label prompts roll against steps note", "An opposed move."),
        Outline("", "label prompts roll steps note"),
    ],
    "OutcomeSpec": [Outline("", "label when text success steps")],
    "FollowUpSpec": [Outline("", "label when reroll add steps")],
    "StepSpec": [
        Outline("let", "let to", "Keeps a result for later steps.", "Keep {to} as {let}", ""),
        Outline("by", "set by to when", "Changes a value.", "Change {set} by {by}", "on each text"),
        Outline("text", "set text when", "Writes in a text.", "Set {set} to {text}", "on each to"),
        Outline("set to", "set to by when", "Sets a value.", "Set {set} to {to}", "on each text"),
        Outline("add", "add values when", "Adds a row to a table.", "Add to {add}", _STEP),
        Outline(
            "modifier", "modifier when", "Gives a bonus or a penalty.", "{modifier}", f"on {_STEP}"
        ),
        Outline(
            "on", "on move values when", "Has another sheet make a move.", "{on}: {move}", _STEP
        ),
        Outline("move", "move values when", "Makes another move.", "Make {move}", f"on {_STEP}"),
        Outline("remove", "remove when", "Removes a row.", "Remove {remove}", _STEP),
        Outline("choose", "choose count when", "Has the player choose.", "Choose {choose}", _STEP),
        Outline("say", "say when", "Tells the player something.", "Say: {say}", "each severity"),
    ],
    "GivenModifierSpec": [Outline("", "label to add until", summary="Give {label}")],
    "ModifierSpec": [
        *(Outline(each, f"label to {each} when") for each in OPERATIONS),
        Outline("", "label to add when"),
    ],
    "WarningSpec": [Outline("", "when message severity")],
    "StageSpec": [
        Outline("exceed", "label exceed severity message"),
        Outline("", "label reach severity message"),
    ],
    "CaseSpec": [
        Outline("when", "label when formula", summary="{formula} when {when}"),
        Outline("", "label when formula"),
    ],
    "CreationStepSpec": [Outline("", "label note tasks watch")],
    "TaskSpec": [
        Outline(
            "spend",
            "spend points most",
            "The player shares out points.",
            "Spend {points} points on {spend}",
            f"least spent rests_on {_TASK}",
        ),
        Outline(
            "assign",
            "assign values roll",
            "The player places fixed values, or one roll for each input.",
            "Assign {assign}",
            f"in_order rests_on {_TASK}",
        ),
        Outline(
            "pick",
            "pick count",
            "The player picks from a catalog.",
            "Pick from {pick}",
            f"points cost least tags {_TASK}",
        ),
        Outline(
            "ask",
            "ask move",
            "The player fills things in.",
            "Ask for {ask}",
            f"once rests_on show style {_TASK}",
        ),
        Outline("show", "show style", "The player sees or edits things.", "Show {show}", _TASK),
    ],
    "ChoiceSpec": [
        Outline(
            "options",
            "label options count note",
            "The player takes some of your options.",
            "{options}",
            f"least {_CHOICE}",
        ),
        Outline(
            "pick",
            "label pick tags count note",
            "The player picks from a catalog.",
            "Pick from {pick}",
            f"points cost least where {_CHOICE}",
        ),
        Outline(
            "spend",
            "label spend count most note",
            "The player raises numbers.",
            "Raise {spend}",
            f"points cost least where {_CHOICE}",
        ),
        Outline(
            "ask", "label ask where note", "The player sets an input.", "Ask for {ask}", _CHOICE
        ),
    ],
    "OptionSpec": [Outline("", "label note steps when")],
    "LayoutSpec": [Outline("", "build play", summary="What goes where on the sheet")],
    "SectionSpec": [Outline("", "title show style")],
    "RowsSpec": [Outline("", "table show more")],
    "SampleSpec": [Outline("", "name note values")],
    "ExampleSpec": [Outline("", "label given expect")],
}
_PLAIN = Outline("", "label title note")


def outline_of(keyword: Keyword, value: object) -> Outline:
    spec = children(value)
    written = {*spec, f"type={spec.get('type')}"}
    fitting = (
        outline
        for outline in OUTLINES.get(keyword.model, ())
        if not outline.signs or written.intersection(outline.signs.split())
    )
    return next(fitting, _PLAIN)
