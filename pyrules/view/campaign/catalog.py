"""A campaign's catalog entries: what there is to change."""

from pyrules.campaign.catalogs import checked_table, path_in
from pyrules.campaign.house_rules import Subject
from pyrules.game.definitions import Game


def entry_subjects(game: Game, table: str) -> list[Subject]:
    place, entries = path_in(table, "catalog", ""), checked_table(game, table).catalog.items()
    listed = sorted((entry.about.label, id) for id, entry in entries)
    known = (Subject(key=place + id, label=name) for name, id in listed)
    return [Subject(key=place, label="A new entry"), *known]
