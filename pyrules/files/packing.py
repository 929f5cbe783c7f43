"""JSON data ↔ the run of letters and digits that a link carries.

A packed text is in base 62 (`0-9A-Za-z`): one digit of version, three that count the rest, and the
body. That is compact JSON in raw DEFLATE, with the version's preset dictionary from `vocabulary`,
and then the big-endian CRC-32 of those bytes. It is written 32 bytes to 43 digits, and its last
block takes as few digits as it needs.

Letters and digits are all that no chat app or wiki treats as markup or as the end of a link. The
length tells a link that was cut from one that has a sentence after it.
"""

import json
import re
import zlib
from typing import Any

from pyrules.errors import PyrulesError
from pyrules.files.reading import decode, newer_release, parse_document
from pyrules.files.vocabulary import VOCABULARIES, VOCABULARY
from pyrules.limits import MAX_PACKED, MAX_UNPACKED_BYTES, MEGABYTE

VERSION = "2"

_DIGITS = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"
_LENGTH_DIGITS = 3
LONGEST = len(_DIGITS) ** _LENGTH_DIGITS - 1
_CHECK_BYTES = 4
_RAW_DEFLATE = -15
# 62**43 is just above 256**32, so blocks waste almost nothing and keep the conversion linear.
_BLOCK_BYTES, _BLOCK_DIGITS = 32, 43


def pack(document: object, most: int = MAX_PACKED, most_bytes: int = MAX_UNPACKED_BYTES) -> str:
    text = json.dumps(document, ensure_ascii=False, separators=(",", ":")).encode()
    packer = zlib.compressobj(9, wbits=_RAW_DEFLATE, zdict=VOCABULARY)
    deflated = packer.compress(text) + packer.flush()
    body = _to_digits(deflated + _check(deflated))
    if len(body) > most or len(text) > most_bytes:
        raise PyrulesError("This is too large for a link. Send it as a file.")
    return VERSION + _numeral(len(body), _LENGTH_DIGITS) + body


def unpack(text: str) -> dict[str, Any]:
    """What `text` begins with. Line breaks and quote marks in it, and words after it, may stay."""
    digits = re.sub("[^0-9A-Za-z]+", "", text)
    version, rest = digits[:1], digits[1:]
    if version.isdecimal() and version > VERSION:
        raise newer_release()
    length, body = _number(rest[:_LENGTH_DIGITS]), rest[_LENGTH_DIGITS:]
    if length > MAX_PACKED:
        raise _damage_error()
    if len(rest) < _LENGTH_DIGITS + length:
        raise PyrulesError("This link is cut short. Copy all of it, or ask for the file.")
    data = _to_bytes(body[:length])
    deflated, check = data[:-_CHECK_BYTES], data[-_CHECK_BYTES:]
    if version not in VOCABULARIES or check != _check(deflated):
        raise _damage_error()
    return parse_document(decode(_inflate(deflated, VOCABULARIES[version])))


def _inflate(deflated: bytes, vocabulary: bytes) -> bytes:
    unpacker = zlib.decompressobj(_RAW_DEFLATE, zdict=vocabulary)
    try:
        text = unpacker.decompress(deflated, MAX_UNPACKED_BYTES + 1)
    except zlib.error:
        raise _damage_error() from None
    if len(text) > MAX_UNPACKED_BYTES:
        limit = MAX_UNPACKED_BYTES // MEGABYTE
        raise PyrulesError(f"This link unpacks to more than the limit, {limit} MB.")
    return text


def _damage_error() -> PyrulesError:
    return PyrulesError("This link is cut short or altered. Copy it again, or ask for the file.")


def _check(data: bytes) -> bytes:
    return zlib.crc32(data).to_bytes(_CHECK_BYTES)


def _to_digits(data: bytes) -> str:
    blocks = (data[at : at + _BLOCK_BYTES] for at in range(0, len(data), _BLOCK_BYTES))
    return "".join(
        _numeral(int.from_bytes(block), -(-len(block) * _BLOCK_DIGITS // _BLOCK_BYTES))
        for block in blocks
    )


def _to_bytes(digits: str) -> bytes:
    blocks = (digits[at : at + _BLOCK_DIGITS] for at in range(0, len(digits), _BLOCK_DIGITS))
    try:
        return b"".join(
            _number(block).to_bytes(len(block) * _BLOCK_BYTES // _BLOCK_DIGITS) for block in blocks
        )
    except OverflowError:
        raise _damage_error() from None


def _numeral(number: int, width: int) -> str:
    return "".join(_DIGITS[number // 62**place % 62] for place in reversed(range(width)))


def _number(numeral: str) -> int:
    number = 0
    for digit in numeral:
        number = number * 62 + _DIGITS.index(digit)
    return number
