"""The game file, as designers write it.

The published JSON Schema, the editor's forms and the reference of keys are made from these models.
A form shows the first paragraph of a key's docstring, and the reference all of it.
"""

from typing import Annotated, Any, Required

from typing_extensions import TypedDict

from pyrules.game.spec.book import ChapterSpec, ExampleSpec, RulingSpec, SampleSpec, SourceSpec
from pyrules.game.spec.catalogs import CatalogEntrySpec
from pyrules.game.spec.choices import ChoiceSpec
from pyrules.game.spec.creation import CreationStepSpec
from pyrules.game.spec.layout import EncounterSpec, GridSpec, LayoutSpec
from pyrules.game.spec.moves import MoveSpec
from pyrules.game.spec.steps import WarningSpec
from pyrules.game.spec.values import FunctionSpec, InputSpec, LadderSpec, ModifierSpec, RuleSpec
from pyrules.game.spec.words import Described, Few, Label, Many, Most, Name, Prose, Slug, Url
from pyrules.limits import MAX_CATALOG_ENTRIES, MAX_KINDS, MAX_SAMPLES
from pyrules.schema import Expected, Format, Limit, closed


class Definitions(TypedDict, total=False):
    inputs: Annotated[dict[Name, InputSpec], Most]
    """What a player types or picks."""
    rules: Annotated[dict[Name, RuleSpec], Most]
    """Values and rolls that are worked out."""
    ladders: Annotated[dict[Name, LadderSpec], Many]
    """States that begin as a number rises."""
    moves: Annotated[dict[Name, MoveSpec], Many]
    """Buttons that roll, or change the sheet."""
    warnings: Annotated[dict[Name, WarningSpec], Many]
    """Messages that are shown while a condition holds."""


@closed
class TableSpec(Described, Definitions, total=False):
    """A list on the sheet. Each row has a `name`; its inputs and rules are the columns.

    In their formulas a bare name is first a column of the same row, and `row` is that row. It can
    have 60 definitions in all.
    """

    singular: Label
    """What one row is called, as in: Add a stunt."""
    main: Name
    """The column that stands for the row, so that it reads "Dodge 4", not "Dodge total 4"."""
    rows: Annotated[dict[Name, dict[Name, Any]], Many]
    """The rows that every character starts with.

    One that a formula or layout names can't be removed. One with the id of a catalog's entry refers
    to that entry.
    """
    former_rows: Annotated[dict[Name, dict[Name, Any]], Few]
    """Rows that earlier versions supplied. A character that made use of one keeps it."""
    catalog: Annotated[dict[Name, CatalogEntrySpec], Limit(max_length=MAX_CATALOG_ENTRIES)]
    """What players pick from. A row refers to its entry, so a correction reaches everyone."""
    single: bool
    """A character has one row of it, so a new one replaces the last."""


@closed
class RenameSpec(TypedDict, total=False):
    """One rename that the editor made."""

    old: Required[Label]
    """The name that earlier versions had."""
    new: Required[Label]
    """The name that it became."""
    kind: Name
    """The kind of sheet that has the name, if not a character."""
    version: Label
    """The first version with the new name. The editor fills this in as it hands the game out."""


@closed
class KindSpec(Definitions, total=False):
    """A sheet that is no character, such as a crew. It has the game's rulings and functions."""

    label: Label
    """What one is called."""
    note: Prose
    """What it is for."""
    refers_to: Annotated[list[Name], Limit(max_length=MAX_KINDS)]
    """The kinds of sheet that it reads in turn, as a crew does its ship."""
    renames: Annotated[dict[Label, Label], Many]
    """Old name → new name, oldest first, so that sheets of earlier versions open whole."""
    tags: Annotated[dict[Name, Label], Few]
    """Groups of its values, so that one modifier can reach them all."""
    tables: Annotated[dict[Name, TableSpec], Few]
    """Its lists, such as upgrades and clocks."""
    modifiers: Annotated[dict[Name, ModifierSpec], Many]
    """Changes to its own values."""
    choices: Annotated[dict[Name, ChoiceSpec], Many]
    """What its moves and grants ask the players to choose."""
    creation: Annotated[dict[Name, CreationStepSpec], Few]
    """The steps of making one."""
    layout: LayoutSpec
    """What its sheet shows where."""
    encounter: EncounterSpec
    """How it takes its turn in a fight."""


@closed
class GameSpec(Definitions, total=False):
    """A game for pyrules."""

    format: Required[Format]
    """The format of this file: 3.

    Files of 1 and 2 stay valid. There a plain `row` in a prompt's `where` is the candidate.
    """
    id: Required[Slug]
    """Characters know their game by this, so don't change it once you have handed it out."""
    title: Required[Label]
    """The game's name."""
    version: Annotated[str, Limit(min_length=1, max_length=40)]
    """Saved with each character. The editor raises it whenever it hands out a change.

    By default it is "1".
    """
    renames: Annotated[dict[Label, Label], Many]
    """Old name → new name, oldest first, so that characters of earlier versions open whole."""
    renamed: Annotated[list[RenameSpec], Most]
    """The editor's log of renames. Each has its version, so an old name can be used again."""
    tagline: Label
    """One line for the home page."""
    credit: Prose
    """Who made the game."""
    url: Url
    """The game's own page."""
    accent: Annotated[str, Limit(pattern="^#[0-9a-fA-F]{6}$"), Expected("a color like “#3d6b4f”")]
    """The sheet's color.

    It is written `#rrggbb`.
    """
    bonus_to: Name
    """The tag that a bonus for one roll goes to, where that is not the roll's total.

    This is the dice tray's bonus, and the tag may be that of a pool's size. By default it goes to
    the total of any roll but a random table's.
    """
    synonyms: Annotated[list[Annotated[list[Label], Limit(min_length=2, max_length=20)]], Many]
    """Words or phrases that mean the same, for searching the rules.

    For example, `[["health", "hit points", "hp"]]`.
    """
    sources: Annotated[dict[Name, SourceSpec], Few]
    """Books and pages that explanations cite."""
    chapters: Annotated[dict[Name, ChapterSpec], Few]
    """The parts of the rules reference."""
    tags: Annotated[dict[Name, Label], Few]
    """Groups of values, so that one modifier can reach them all.

    Each id has a label. Players aim their own modifiers at these too.
    """
    rulings: Annotated[dict[Name, RulingSpec], Few]
    """Points that each gaming group decides."""
    tables: Annotated[dict[Name, TableSpec], Few]
    """Lists such as skills, gear and spells."""
    functions: Annotated[dict[Name, FunctionSpec], Few]
    """Formulas with names, for other formulas to call."""
    modifiers: Annotated[dict[Name, ModifierSpec], Many]
    """Bonuses, penalties and other changes to values."""
    choices: Annotated[dict[Name, ChoiceSpec], Many]
    """What moves and grants ask the player to choose."""
    grids: Annotated[dict[Name, GridSpec], Few]
    """Charts of a formula over two inputs."""
    examples: Annotated[dict[Name, ExampleSpec], Many]
    """Worked examples, which checking holds the rules to."""
    samples: Annotated[dict[Slug, SampleSpec], Limit(max_length=MAX_SAMPLES)]
    """Ready-made characters."""
    creation: Annotated[dict[Name, CreationStepSpec], Few]
    """The steps of making a character, one to a screen."""
    layout: LayoutSpec
    """What is shown where."""
    encounter: EncounterSpec
    """How the GM's screen runs a fight."""
    kinds: Annotated[dict[Name, KindSpec], Limit(max_length=MAX_KINDS)]
    """Sheets that are no characters: a crew, a ship, a companion."""
    refers_to: Annotated[list[Name], Limit(max_length=MAX_KINDS)]
    """The kinds of sheet of which a character can have one. Formulas read it as crew.heat."""
