"""Taking something out of a draft, with whatever only lists it."""

from pyrules.errors import PyrulesError
from pyrules.game.reading.scanning import Key
from pyrules.make import renaming, splicing
from pyrules.make.keywords import keyword_at
from pyrules.make.references import references
from pyrules.make.source import Source, value_at
from pyrules.make.spreadsheets import without_csv_of


def removed(source: Source, key: Key) -> Source:
    """A definition leaves the layouts and samples with it. Formulas that read it are mistakes."""
    if value_at(source.data, key) is None:
        raise PyrulesError("This is no longer in the game.")
    places = {_mention(each.key, key) for each in references(source, key)}
    for place in sorted(filter(None, places), key=_in_order, reverse=True):
        source = splicing.remove(source, place)
    source = renaming.forget(splicing.remove(without_csv_of(source, key), key), key)
    return splicing.remove(source, key[:-1]) if _must_go_when_empty(source, key[:-1]) else source


def _must_go_when_empty(source: Source, key: Key) -> bool:
    """Whether `key` is now empty, where the format lets it be left out but not be empty."""
    if value_at(source.data, key) or keyword_at(source.data, key).may_be_empty:
        return False
    return key[-1] not in keyword_at(source.data, key[:-1]).required


def _mention(place: Key, definition: Key) -> Key:
    """What goes with `definition`, which is named at `place`. Empty where that has to stay."""
    match place:
        case ("layout", *_, "table"):
            return place[:-1]
        case ("layout", *_, last) | ("creation", _, "watch", last) if last.isdecimal():
            return place
        case ("samples", _, "values", *path) if definition[-1] in path:
            return place[: 4 + path.index(definition[-1])]
        case ("tables", _, "rows" | "catalog", _, column) if column == definition[-1]:
            return place
    return ()


def _in_order(key: Key) -> list[str]:
    return [part.zfill(9) for part in key]
