"""Searching and filtering a catalog. A set of entries is the bits of one integer."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any

from pyrules.formula.values import Value
from pyrules.game.definitions import CatalogEntry, Game, Input
from pyrules.game.typed import fold_name
from pyrules.letters import plain_letters
from pyrules.sheet.upgrade.updating import FORMER_ENTRIES
from pyrules.sheet.values.wording import value_text
from pyrules.view.models.picker import Facet, FacetOption

_MOST_OPTIONS = 30
_MOST_TAGS = 100
_MOST_KEPT = 8

_kept: dict[tuple[int, str], "CatalogIndex"] = {}


def catalog_index(game: Game, table: str) -> "CatalogIndex":
    key = id(game), table  # The index holds its game, so the id can't pass to another.
    if key not in _kept:
        if len(_kept) >= _MOST_KEPT:
            del _kept[next(iter(_kept))]
        _kept[key] = CatalogIndex(game, table)
    return _kept[key]


class CatalogIndex:
    def __init__(self, game: Game, table: str) -> None:
        self._game, self._table = game, game.tables[table]
        self._entries = [
            entry
            for entry in self._table.catalog.values()
            if entry.about.house_rule != FORMER_ENTRIES
        ]
        self._labels: dict[str, str] = {}
        self._options: dict[str, dict[str, tuple[str, int]]] = {}
        """Facet → option → its label and its entries."""
        for name, cell in self._table.columns.items():
            if isinstance(cell.origin, Input) and name != "name":
                self._add_column(name, cell.origin)
        self._add_words("tags", "Tags", [entry.tags for entry in self._entries])
        self._add_words("source", "Source", [[self._source(entry)] for entry in self._entries])

    def search(
        self, query: str, filters: Mapping[str, Sequence[str]]
    ) -> tuple[list[CatalogEntry], list[Facet]]:
        """The entries that have every word, those with them in their names first."""
        words = plain_letters(query).split()
        found: Sequence[int] = range(len(self._entries))
        for word in words:
            texts = self.texts
            found = [at for at in found if word in texts[at]]
        matching = _bits(found, len(self._entries))
        chosen = {
            facet: self._entries_with(facet, options)
            for facet, options in filters.items()
            if options
        }
        facets = list(self._facets(matching, chosen))
        for members in chosen.values():
            found = [index for index in found if members >> index & 1]
        if words:
            found = self._names_first(found, words)
        return [self._entries[index] for index in found], facets

    def fields(self, entry: CatalogEntry) -> Iterator[tuple[str, str]]:
        """The label and text of each input that the entry gives."""
        for name in entry.fields:
            if name in entry.values and (text := self._text(name, entry.values[name])):
                yield self._table.columns[name].about.label, text

    def _names_first(self, found: Sequence[int], words: Sequence[str]) -> list[int]:
        """The name itself, those that start so, those with every word, and then the rest."""
        names, phrase, named = self._names, " ".join(words), found
        for word in words:
            named = [at for at in named if word in names[at]]
        starting = [at for at in named if names[at].startswith(phrase)]
        same = [at for at in starting if names[at] == phrase]
        return list(dict.fromkeys([*same, *starting, *named, *found]))

    @cached_property
    def _names(self) -> list[str]:
        return [plain_letters(entry.name) for entry in self._entries]

    @cached_property
    def texts(self) -> list[str]:
        """All that a search looks through, for each entry."""
        return [
            f"{name} {plain_letters(self._keywords(entry))} {plain_letters(entry.description)}"
            for name, entry in zip(self._names, self._entries, strict=True)
        ]

    def _keywords(self, entry: CatalogEntry) -> str:
        worded = (name for name in entry.fields if isinstance(entry.values.get(name), str))
        return " ".join([*entry.tags, *(self._text(name, entry.values[name]) for name in worded)])

    def _text(self, column: str, value: Value) -> str:
        text = "" if value is None else value_text(value, self._table.columns[column].type)
        return str(self._game.prefilled.get(f"{value}.name", text))

    def _source(self, entry: CatalogEntry) -> str:
        source = self._game.spec.get("sources", {}).get(entry.about.source)
        return source["title"] if source else entry.about.source or entry.about.house_rule

    def _add_column(self, name: str, field: Input) -> None:
        members: dict[Any, list[int]] = {}
        for index, entry in enumerate(self._entries):
            members.setdefault(entry.values.get(name, field.default), []).append(index)
            if len(members) > _MOST_OPTIONS:
                return
        values = [value for value in members if value not in (None, "")]
        if field.type.kind == "choice":
            values = [option for option in field.type.options if option in members]
        else:
            values.sort(key=None if field.type.kind == "number" else str)
        options: dict[str, tuple[str, int]] = {}
        for value in values:
            label = self._text(name, value)
            _, earlier = options.get(fold_name(label), ("", 0))
            options[fold_name(label)] = label, earlier | _bits(members[value], len(self._entries))
        if all(len(label) <= 40 for label, _ in options.values()):
            self._labels[name], self._options[name] = self._table.columns[name].about.label, options

    def _add_words(self, facet: str, label: str, words: Sequence[Sequence[str]]) -> None:
        members: dict[str, list[int]] = {}
        for index, own in enumerate(words):
            for word in filter(None, own):
                members.setdefault(word, []).append(index)
        options: dict[str, tuple[str, int]] = {}
        for word in sorted(members, key=fold_name):
            first, earlier = options.get(fold_name(word), (word, 0))
            options[fold_name(word)] = first, earlier | _bits(members[word], len(self._entries))
        if options:
            self._labels[facet], self._options[facet] = label, options

    def _entries_with(self, facet: str, chosen: Sequence[str]) -> int:
        members = 0
        for option in chosen:
            members |= self._options.get(facet, {}).get(fold_name(option), ("", 0))[1]
        return members

    def _facets(self, matching: int, chosen: Mapping[str, int]) -> Iterator[Facet]:
        everything = (1 << len(self._entries)) - 1
        for facet, options in self._options.items():
            left = matching
            for other, members in chosen.items():
                left &= everything if other == facet else members
            listed = [
                FacetOption(id=id, label=label, count=(members & left).bit_count())
                for id, (label, members) in options.items()
                if members != everything
            ]
            if listed:
                yield Facet(id=facet, label=self._labels[facet], options=listed[:_MOST_TAGS])


def _bits(indices: Sequence[int], size: int) -> int:
    digits = bytearray(b"0" * (size + 1))
    for index in indices:
        digits[size - index] = ord("1")
    return int(digits, 2)
