"""Why some text isn't TOML, in words for someone who has never heard of it."""

import re
import tomllib

from pyrules.errors import Problem, quoted
from pyrules.game.reading.scanning import STRING_OR_COMMENT

_ERROR = re.compile(r"(.*?)(?: \(at (?:line (\d+), column (\d+)|end of document)\))?\Z", re.DOTALL)
_TOKEN = re.compile(
    rf"{STRING_OR_COMMENT}|[][{{}}\n]|,(?=[ \t]*\}})|(?<![-+])\d\d:\d\d(?::\d\d)?", re.DOTALL
)
_LONGEST_LINE = 1_000
# What word processors, web pages and chats put into text that is copied from them.
_PASTED = {
    "“”‘’": "TOML takes straight quotes, not curly ones.",
    "\N{NO-BREAK SPACE}": "The line has a no-break space. Type a plain one.",
    "`": "Remove the ``` lines around the game.",
}
# A key, and a value that opens no string or bracket and doesn't run on into the next key.
_BARE_VALUE = re.compile(r'\b(\w+) *= *([^][{},="\s](?:[<>!=]=|[^][{},=])*+)(?!=)')
_INNER_QUOTE = 'A " ends the text here. Inside text, write \\" or use curly quotes.'
_NO_SPACES = "An id has no spaces. Join its words with _."
# Maps (the start of tomllib's message, a pattern for the line) to advice. In the line, ‸ marks
# where tomllib stopped. KEY stands for the key that the message names. The first match wins.
_SLIPS = {
    ("Cannot declare", ""): "KEY is begun further up. Put these lines there, with no heading.",
    ("Cannot (mutate|redefine)", ""): "KEY is written further up. Add to it there.",
    ("Cannot overwrite|Duplicate", ""): "This is given twice. Remove one, or give it another id.",
    ("Expected '[]=]", r"\w +‸\w[\w ]*[].=]"): _NO_SPACES,
    ("Expected ']]'", ""): "Close this heading with ]].",
    ("Expected ']'", ""): "Close this heading with ].",
    ("Expected '='", "‸:"): "Write = after a key, not a colon.",
    ("Expected '='|Invalid statement", ""): "Write key = value, or start a remark with #.",
    (r"Illegal character '\\n'|Found invalid character '\\n'", ""): (
        'A quote is not closed on this line. Text of several lines goes between """ and """.'
    ),
    ("Unterminated|Expected \"'", ""): "A quote is never closed.",
    ("Unescaped|Invalid hex", ""): "Inside text, write a backslash twice: \\\\.",
    ("Unclosed|Expected newline", r'"‸\w'): _INNER_QUOTE,
    ("Invalid initial", r", *‸\}"): "Remove the comma before the }.",
    ("Invalid initial", r"[{,] *‸(#|$)"): "Keep all of a { … } on one line.",
    ("Unclosed inline", r"‸(#|$)"): "A } is missing. Keep all of a { … } on one line.",
    ("Unclosed inline", ""): "A comma or a } is missing before REST.",
    (
        "Unclosed array|Invalid value",
        r"^\s*\[*‸\[*[a-z]|^‸$",
    ): "A list further up has no closing ].",
    ("Unclosed array", ""): "A comma or a ] is missing before REST.",
    ("Invalid value", r"= *‸(#|$)"): "There is nothing after the =.",
    ("Expected newline", ""): "REST is left over. Each key takes a line of its own.",
}


def unreadable(file: str, text: str, error: ValueError) -> Problem:
    cause, stated, column = _ERROR.findall(str(error))[0]
    message = f"This can't be read as TOML. {cause[:200]}."
    if not isinstance(error, tomllib.TOMLDecodeError):
        return Problem(f"{cause[:200]}.", code="unreadable", file=file, line=int(stated or 0))
    lines = text.split("\n")
    number = int(stated or len(lines))
    line = lines[number - 1]
    at = int(column) - 1 if column else len(line)
    advice = (
        _paste_advice(line)
        or _quoting_advice(line[:_LONGEST_LINE])
        or _slip(cause, line[:at], line[at:])
    )
    return Problem(advice or message, code="unreadable", file=file, line=number)


def refuse_toml_1_1(text: str) -> None:
    """Python reads TOML 1.1 from 3.15 on. The page's doesn't, so neither may `pyrules check`."""
    brackets: list[str] = []
    for token in _TOKEN.finditer(text):
        advice, word = "", token[0]
        if word in ("[", "{"):
            brackets.append(word)
        elif word in ("]", "}"):
            brackets.pop()
        elif word == "\n" and brackets[-1:] == ["{"]:
            advice = "Keep all of a { … } on one line"
        elif word[0] == ",":
            advice = "Remove the comma before the }"
        elif word[0] == '"' and {r"\e", r"\x"} & set(re.findall(r"\\.", word)):
            advice = "Inside text, write a backslash twice"
        elif word[0].isdecimal() and word.count(":") == 1:
            advice = "A time needs its seconds"
        if advice:
            line = text.count("\n", 0, token.start()) + 1
            raise ValueError(f"{advice} (at line {line}, column 1)")


def _paste_advice(line: str) -> str:
    bare = set(re.sub(STRING_OR_COMMENT, "", line))
    return " ".join(advice for marks, advice in _PASTED.items() if set(marks) & bare)


def _quoting_advice(line: str) -> str:
    bare = re.sub(STRING_OR_COMMENT, lambda found: "" if found[0][0] == "#" else '"', line).strip()
    for key, value in _BARE_VALUE.findall(bare):
        try:
            tomllib.loads(f"key = {value}")
        except ValueError:
            if value.strip().lower() in ("true", "false", "yes", "no"):
                return "Write true or false, in small letters."
            return f'Formulas and words go in quotes: {key[:60]} = "…".'
    return ""


def _slip(cause: str, before: str, rest: str) -> str:
    marked = f"{before[-_LONGEST_LINE:]}‸{rest[:_LONGEST_LINE]}"
    words = {"KEY": ".".join(re.findall("'([^']*)'", cause)), "REST": rest.strip()[:20]}
    for (start, pattern), advice in _SLIPS.items():
        if re.match(start, cause) and re.search(pattern, marked):
            return re.sub("KEY|REST", lambda found: quoted(words[found[0]]), advice)
    return ""
