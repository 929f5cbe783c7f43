"""A draft's files, with the data and the game that they give."""

from collections.abc import Mapping
from contextlib import suppress
from functools import cached_property, lru_cache
from typing import Any

from pyrules.errors import PyrulesError
from pyrules.game.checking.mentions import Mentions, mentions_in
from pyrules.game.definitions import Game
from pyrules.game.reading.csv_catalog import is_csv
from pyrules.game.reading.csv_text import with_plain_line_ends
from pyrules.game.reading.files import MAIN_FILE, game_from, merged_data, refuse_too_large
from pyrules.game.reading.scanning import Key, scan
from pyrules.game.upgrading import key_for_column, upgrade_game
from pyrules.paths import split_key
from pyrules.schema import as_dict


class Source:
    """A draft's files. Their data and game are computed once, on demand, and may raise."""

    def __init__(self, files: Mapping[str, str]) -> None:
        self.files = dict(files)

    @staticmethod
    def of(files: Mapping[str, str]) -> "Source":
        """Returns a cached source, since several requests follow each pause in typing."""
        return _recent(tuple(files.items()))

    @property
    def main_file(self) -> str:
        return min(self.files, key=lambda name: (name != MAIN_FILE, is_csv(name)))

    @cached_property
    def data(self) -> dict[str, Any]:
        return merged_data(self._within_limits)

    @cached_property
    def game(self) -> Game:
        game = game_from(self._within_limits, checked=self._checked_game)
        return game._replace(key=f"{game.id}@draft{hash(tuple(self.files.items())):x}")

    @cached_property
    def mentions(self) -> Mentions:
        """Its one check, which serves the preview and a later rename alike."""
        return mentions_in(upgrade_game(self.data))

    def _checked_game(self) -> Game:
        if self.mentions.game is None:
            raise PyrulesError.of(self.mentions.problems)
        return self.mentions.game

    @cached_property
    def _within_limits(self) -> dict[str, str]:
        contents = {name: text.encode(errors="replace") for name, text in self.files.items()}
        refuse_too_large(contents)
        return {
            name: with_plain_line_ends(content.decode("utf-8-sig"))
            for name, content in contents.items()
        }

    def with_file(self, name: str, text: str) -> "Source":
        return self.with_files(self.files | {name: text})

    def with_files(self, files: Mapping[str, str]) -> "Source":
        return self if files == self.files else Source.of(files)


@lru_cache(maxsize=2)
def _recent(files: tuple[tuple[str, str], ...]) -> Source:
    return Source({name: _upgraded_text(name, text) for name, text in files})


def _upgraded_text(file: str, text: str) -> str:
    """Earlier formats had `presets`. The text has to say `catalog` for forms to change them."""
    if is_csv(file) or "presets" not in text:
        return text
    # In tables.TABLE.presets.ID.COLUMN, the words at depths 2 and 4 may change.
    new_words = {
        part: "catalog" if part.depth == 2 else key_for_column(part.name)
        for item in scan(text)
        for part in item.parts
        if item.key[0] == "tables" and item.key[2:3] == ("presets",) and part.depth in (2, 4)
    }
    upgraded = text
    for part in sorted(new_words, key=lambda part: part.start, reverse=True):
        if new_words[part] != part.name:
            upgraded = upgraded[: part.start] + new_words[part] + upgraded[part.end :]
    # If the table has a catalog too, the new text may be invalid or mean something else.
    with suppress(PyrulesError):
        if merged_data({file: upgraded}) == upgrade_game(merged_data({file: text})):
            return upgraded
    return text


def children(value: object) -> dict[str, Any]:
    """What a table or a list holds, by key. Anything else holds nothing."""
    if isinstance(value, list):
        return {str(index): each for index, each in enumerate(value)}
    return as_dict(value)


def value_at(data: object, key: Key) -> Any:
    """None means that nothing is there, since no value of TOML is None."""
    for part in key:
        if isinstance(data, list):  # A layout's list may hold thousands, so it is not copied.
            data = data[int(part)] if part.isdecimal() and int(part) < len(data) else None
        else:
            data = children(data).get(part)
    return data


def key_at(data: object, path: str) -> Key:
    """The key behind a problem's dotted path. One part of a key may have dots of its own."""
    key: Key = ()
    words = split_key(path) if path else ()
    while words:
        held = children(data)
        joined = (".".join(words[:count]) for count in range(1, len(words) + 1))
        part = next((part for part in joined if part in held), words[0])
        key, data, words = (*key, part), held.get(part), words[len(split_key(part)) :]
    return key


def table_at(data: object, *key: str) -> dict[str, Any]:
    return children(value_at(data, key))
