"""Text → Python's syntax tree, refusing first whatever could overflow the parser's stack."""

import ast
import re
import warnings
from collections.abc import Iterator
from functools import lru_cache

from pyrules.errors import PyrulesError, quoted
from pyrules.limits import MAX_FORMULA_DEPTH, MAX_FORMULA_LENGTH

_STRING = r"""'[^'\\]*'|"[^"\\]*\""""
# Dice and their suffixes. A comparison is part of one only after a letter or "!": 5d10cs>=8.
_DICE = r"\d+[dD](?:\d+|[fF%])(?:\w|!(?!=)|(?<=[a-zA-Z!])(?:[<>]=?|=)\d)*+"
_TOKEN = re.compile(rf"{_STRING}|({_DICE})|[<>=!]=|\w+|\S")
_WORD = re.compile(r"""\w+['"]?""")
NOTATION = "__dice"
"""The call that stands for dice notation in the tree. No id of a game's can start so."""
# Word processors and rulebooks print these; they mean the same.
_TYPESET = str.maketrans(
    {"−": "-", "–": "-", "×": "*", "÷": "/", "≥": ">=", "≤": "<=", "≠": "!="}
    | {"‘": "'", "’": "'", "“": '"', "”": '"'}
)
# Each of these can open one more level in the parser.
_PREFIXES = {"-", "+", "~", "not", "await", "*"}
_OPERAND_END = re.compile(r"[\w)\]}]$")
_REFUSED = {"lambda", "#", "\\", "^", ";", "'", '"'}
CHOICE_ADVICE = "Write a choice between values as: A if CONDITION else B."
# Habits from other languages and from books, and what to write instead.
_HABITS = {
    r"^ *if\b|\bthen\b|\?.*:": CHOICE_ADVICE,
    r"&&|\bAND\b": "Write “and” to join two conditions.",
    r"\|\||\bOR\b": "Write “or” to join two conditions.",
    r"!(?!=) *[a-z(]|\bNOT\b": "Write “not” to reverse a condition.",
    r"\) ?[dD]\d|[a-z_] [dD]\d+\b|\d[dD] ?\(": "Write such dice as dice(COUNT, SIDES).",
    r"<>": "Write != for “is not”.",
    r"[\w)] x(?:\d| (?!(?:in|if|for|and|or|else)\b)[\w(])|\dx\d": "Write * to multiply.",
    r"\d% *(?:$|[)*,]|of\b)": "Write a percentage as a fraction: 50 / 100.",
    r"=[<>]": "Write >= or <=.",
    r"^ *=(?![=<>])": "A formula has no = in front.",
    r"^ *(?:\d+\+ *$|[<>≥≤]|==)": "Write the whole comparison, as in roll >= 10.",
}
_PLAIN_WORD = r"\b(?!(?:and|or|not|in|if|else|for)\b)\w+"


@lru_cache(maxsize=256)
def parse(text: str) -> ast.expr:
    if len(text) > MAX_FORMULA_LENGTH:
        raise PyrulesError(
            f"A formula can have {MAX_FORMULA_LENGTH} characters. Split it into rules."
        )
    source = _source_of(text)
    if not source:
        raise PyrulesError("The formula is empty.")
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(source, mode="eval").body
    except (SyntaxError, ValueError):
        raise PyrulesError(_complaint(text)) from None


def word_starts(text: str) -> dict[int, int]:
    """A node's `end_col_offset` → where the last word of that node starts in `text`.

    What is parsed has other spaces and signs than `text`, but the same words in the same order.
    """
    source = _source_of(text)
    parsed = (word for word in _WORD.finditer(source) if word[0] != NOTATION)
    # Python counts these offsets in bytes.
    return {
        len(source[: word.end()].encode()): written.start()
        for word, written in zip(parsed, _WORD.finditer(text), strict=True)
    }


@lru_cache(maxsize=1)
def _source_of(text: str) -> str:
    """What Python parses. It is kept, since `word_starts` asks right after `parse` has."""
    return _rewrite_for_python(" ".join(text.translate(_TYPESET).split()))


def _rewrite_for_python(text: str) -> str:
    """The text with `given(a=1, b)` as `given(a, 1, b)`, since Python puts keywords last."""
    open_calls: list[tuple[str, int]] = []
    previous, prefixes, depth = "", 0, 0
    source = list(text)
    for match in _TOKEN.finditer(text):
        token = match.group()
        if token in _REFUSED or (token[0] in "'\"" and re.fullmatch("[rbftRBFT]{1,2}", previous)):
            problem = "A quote is not closed" if token in "'\"" else f"{quoted(token)} has no place"
            raise PyrulesError(f"{problem} in this formula.")
        if match[1]:
            # The empty strings keep the later tokens at their positions in `source`.
            source[match.start() : match.end()] = f"{NOTATION}('{token}')", *[""] * (len(token) - 1)
        elif token in ("(", "[", "{"):
            open_calls.append((previous, prefixes + 1))
            depth += prefixes + 1
        elif token in (")", "]", "}") and open_calls:
            depth -= open_calls.pop()[1]
        elif token == "=":
            if not open_calls or open_calls[-1][0] != "given":
                raise PyrulesError(_advice(text) or "Write == to compare two values.")
            source[match.start()] = ","
        is_between = previous not in _PREFIXES and _OPERAND_END.search(previous)
        prefixes = prefixes + 1 if token in _PREFIXES and not is_between else 0
        if depth + prefixes > MAX_FORMULA_DEPTH:
            raise PyrulesError(
                f"A formula can nest {MAX_FORMULA_DEPTH} levels deep. Split it into rules."
            )
        previous = token
    return "".join(source)


def _advice(text: str) -> str:
    bare = re.sub(_STRING, "_", text)
    return " ".join(words for habit, words in _HABITS.items() if re.search(habit, bare))


def _complaint(text: str) -> str:
    if advice := _advice(text):
        return advice
    if apart := re.search(f"{_PLAIN_WORD} +{_PLAIN_WORD}", re.sub(_STRING, "''", text)):
        return (
            f"This is not a formula, since nothing joins {quoted(apart[0])}. "
            "An id has _ for a space, and between two values goes a sign such as + or *."
        )
    bare = re.sub(_STRING, "''", text).rstrip()
    if sum(map(bare.count, "([{")) != sum(map(bare.count, ")]}")):
        cause = "its brackets don't pair up"
    elif ending := re.search(r"(?:[-+*/<>=,.%]+|\b(?:and|or|not|if|else|in|for))$", bare):
        cause = f"something has to follow {quoted(ending[0])}"
    elif re.search(r"\bif\b", bare) and not re.search(r"\b(?:else|for)\b", bare):
        return CHOICE_ADVICE
    else:
        cause = "a value or a sign is missing, or out of place"
    return f"{quoted(text)} is not a formula: {cause}."


PLACEHOLDER = re.compile(r"\{\{|\}\}|\{((?:[^{}]|\{[^{}]*\})++)\}")


def placeholders(text: str) -> Iterator[tuple[int, str]]:
    """Each formula between braces in some words, and where it starts."""
    return ((match.start(1), match[1]) for match in PLACEHOLDER.finditer(text) if match[1])


def split_template(text: str) -> list[tuple[str, str]]:
    """Words with `{formulas}` in them, as pairs: some words, and the formula after them if any."""
    parts, start = [], 0
    for match in PLACEHOLDER.finditer(text):
        escaped = "" if match[1] else match[0][0]
        parts.append((text[start : match.start()] + escaped, match[1] or ""))
        start = match.end()
    return [*parts, (text[start:], "")]
