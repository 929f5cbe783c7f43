"""What a catalog's entry asks of a character, and what it gives, in words."""

from collections.abc import Iterator

from pyrules.formula.printing import as_text, print_formula
from pyrules.formula.reasons import reasons
from pyrules.game.definitions import CatalogEntry, Game
from pyrules.sheet.values.evaluation import Evaluation
from pyrules.sheet.values.wording import Labels


def unmet_requirements(evaluation: Evaluation, entry: CatalogEntry) -> list[str]:
    """Why the character doesn't meet the entry's requirements; empty if it does."""
    labels = Labels(evaluation.game, evaluation.checked)
    return [
        evaluation.attempt(message) or as_text(reasons(when.tree, labels, evaluation, {}))
        for when, message in entry.requires
        if not evaluation.attempt(when)
    ]


def open_entries(
    evaluation: Evaluation, table: str, tags: frozenset[str]
) -> Iterator[CatalogEntry]:
    """The entries with these tags that the character lacks, and meets the requirements of."""
    for entry in evaluation.game.tables[table].catalog.values():
        is_new = tags.issubset(entry.tags) and not evaluation.rows_of(entry.key)
        if is_new and evaluation.derived(f":meets {entry.key}", _meets_requirements, entry):
            yield entry


def _meets_requirements(evaluation: Evaluation, entry: CatalogEntry) -> bool:
    return all(evaluation.attempt(when) for when, _ in entry.requires)


def granted_names(game: Game, entry: CatalogEntry) -> Iterator[str]:
    """The other entries that come with this one."""
    for key, when in entry.grants:
        name = game.tables[key.table].catalog[key.id].name
        yield f"{name}, when {as_text(print_formula(when.tree, Labels(game)))}" if when else name
