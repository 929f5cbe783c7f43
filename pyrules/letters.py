"""Any alphabet → plain small letters. Searches compare these, and ids are made of them."""

import codecs
import re
import unicodedata
from collections.abc import Collection
from functools import lru_cache
from itertools import chain, count

_ERROR_HANDLER = "pyrules.letters"
_LONGEST_STEM = 40


def plain_letters(text: str) -> str:
    """Without case, accents and apostrophes: “Bjørn’s Épée” is `bjorns epee`, and “Сила” `sila`."""
    # The encoder passes over ASCII far faster than a loop could, and hands us only the rest.
    spelled = unicodedata.normalize("NFC", text).encode("ascii", _ERROR_HANDLER)
    return spelled.lower().replace(b"'", b"").decode()


def id_words(name: str) -> list[str]:
    return re.findall("[a-z0-9]+", plain_letters(name))


def free_id(name: str, taken: Collection[str]) -> str:
    """An id like `name`. It starts with a letter, since JavaScript reorders numeric keys."""
    stem = "_".join(id_words(name))[:_LONGEST_STEM].lstrip("0123456789_") or "entry"
    candidates = chain([stem], (f"{stem}_{number}" for number in count(2)))
    return next(id for id in candidates if id not in taken)


def id_for(name: str, taken: Collection[str]) -> str:
    """An id that a designer types in formulas, so it keeps digits: “2 Hands” is `the_2_hands`."""
    words = " ".join(id_words(name))
    return free_id(words if words[:1].isalpha() else f"the {words or 'new'}", taken)


def _spell_unencodable(error: UnicodeError) -> tuple[bytes, int]:
    assert isinstance(error, UnicodeEncodeError)
    return _spell_run(error.object[error.start : error.end]), error.end


@lru_cache(maxsize=20_000)
def _spell_run(run: str) -> bytes:
    return "".join(map(_spelled_character, run.casefold())).encode(errors="replace")


@lru_cache(maxsize=20_000)
def _spelled_character(character: str) -> str:
    if character == "’" or unicodedata.combining(character):
        return ""
    if not character.isalpha():
        return character
    # The page fetches the library when it is imported, which a game in English never needs.
    from anyascii import anyascii

    return anyascii(character)


codecs.register_error(_ERROR_HANDLER, _spell_unencodable)
