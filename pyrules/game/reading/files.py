"""A game's TOML files → one mapping, with the shapes that could kill Pyodide refused first."""

import datetime
import json
import re
import sys
import tomllib
from collections.abc import Callable, Mapping
from functools import lru_cache
from io import BytesIO, TextIOWrapper
from pathlib import Path
from typing import Any

from pyrules.errors import Problem, PyrulesError, refuse, unknown
from pyrules.formula.functions import Function
from pyrules.game.checking.assembly import assemble
from pyrules.game.checking.salvage import refuse_misshapen
from pyrules.game.definitions import Game
from pyrules.game.kinds import all_tables
from pyrules.game.reading.csv_catalog import is_csv, read_catalog, table_of
from pyrules.game.reading.csv_text import decode_csv
from pyrules.game.reading.lines import locate_problems
from pyrules.game.reading.scanning import STRING_OR_COMMENT
from pyrules.game.reading.toml_slips import refuse_toml_1_1, unreadable
from pyrules.game.upgrading import upgrade_game
from pyrules.limits import MAX_COMPUTED, MAX_GAME_BYTES, MAX_GAME_FILES, MAX_GAME_NESTING
from pyrules.schema import FORMAT, MAX_PROBLEMS, as_dict

MAIN_FILE = "game.toml"

_CHAPTERED = (
    "inputs",
    "rules",
    "ladders",
    "moves",
    "tables",
    "modifiers",
    "rulings",
    "grids",
    "choices",
)
_LONG_NUMBER = "A number can have 15 digits"
_LONG_KEY = re.compile(rf"(?:\.[\w \t-]*+){{{MAX_GAME_NESTING}}}")


def toml_files(folder: Path) -> list[Path]:
    return [
        file
        for file in sorted(folder.glob("[!.]*.[tT][oO][mM][lL]"))
        if file.name != "pyproject.toml"
    ]


def game_files(path: Path) -> list[Path]:
    """One TOML file, or those of a folder and its CSV. The main file stands for its folder."""
    if path.name == MAIN_FILE and path.exists():
        path = path.parent
    if not path.is_dir():
        return [path]
    files = toml_files(path)
    if not files:
        raise PyrulesError("This folder has no .toml file.", str(path))
    return files + [file for file in sorted(path.glob("[!.~]*")) if is_csv(file.name)]


def read_texts(path: Path) -> dict[str, str]:
    """File → text, for the game at `path`."""
    contents = {}
    for file in game_files(path)[: MAX_GAME_FILES + 1]:
        try:
            with file.open("rb") as stream:
                contents[str(file)] = stream.read(MAX_GAME_BYTES + 1)
        except OSError as error:
            raise PyrulesError(f"{error.strerror}.", str(file)) from None
    return decode_files(contents)


def decode_files(contents: Mapping[str, bytes]) -> dict[str, str]:
    refuse_too_large(contents)
    toml = {name: _decode_toml(each, name) for name, each in contents.items() if not is_csv(name)}
    game_text = "".join(toml.values())
    return {
        name: decode_csv(content, name, game_text) if is_csv(name) else toml[name]
        for name, content in contents.items()
    }


def refuse_too_large(contents: Mapping[str, bytes]) -> None:
    if not 0 < len(contents) <= MAX_GAME_FILES or sum(map(len, contents.values())) > MAX_GAME_BYTES:
        raise PyrulesError(
            f"A game has 1 to {MAX_GAME_FILES} files, of {MAX_GAME_BYTES:,} bytes in all."
        )


def _decode_toml(content: bytes, file: str) -> str:
    try:
        return TextIOWrapper(BytesIO(content), json.detect_encoding(content)).read()
    except UnicodeDecodeError:
        raise PyrulesError("This is not Unicode text. Save it as UTF-8.", file) from None


def game_from(
    texts: Mapping[str, str],
    functions: Mapping[str, Function] = {},
    checked: Callable[[], Game] | None = None,
) -> Game:
    """The game in some files, or an error that gives each problem's file and line.

    `checked` stands in for `assemble`, for a caller that keeps its own check of these files.
    """
    data = upgrade_game(merged_data(texts))
    if isinstance(data.get("format"), int) and data["format"] > FORMAT:
        raise PyrulesError(
            "This game is for a newer release of pyrules. Update to use it.", code="newer_format"
        )
    try:
        refuse_misshapen(data, functions)
        return checked() if checked else assemble(data, functions=functions)
    except PyrulesError as error:
        raise PyrulesError.of(locate_problems(error.problems, texts)) from None


def _parse_all(texts: Mapping[str, str]) -> dict[str, dict[str, Any]]:
    problems: list[Problem] = []
    files = {}
    for name, text in sorted(texts.items()):
        try:
            files[name] = _plain(_parse_cached(text), MAX_GAME_NESTING)
        except ValueError as error:
            problems.append(unreadable(name, text, error))
    refuse(problems)
    return files


@lru_cache(maxsize=16)
def _parse_cached(text: str) -> dict[str, Any]:
    """Cached, so that a keystroke in the editor parses only the file that changed."""
    _check_limits(text)
    data = tomllib.loads(text)
    if sys.version_info >= (3, 15):
        refuse_toml_1_1(text)
    return data


def _check_limits(text: str) -> None:
    bare = re.sub(
        STRING_OR_COMMENT, lambda found: "_" + "\n" * found[0].count("\n"), text, flags=re.DOTALL
    )

    def refusal(limit: str, found: re.Match[str]) -> ValueError:
        line = bare.count("\n", 0, found.start()) + 1
        # This gives the place in the same form as tomllib does.
        return ValueError(f"{limit} (at line {line}, column 1)")

    depth = 0
    for bracket in re.finditer(r"[][{}]", bare):
        depth = depth + 1 if bracket[0] in "[{" else max(depth - 1, 0)
        if depth > MAX_GAME_NESTING:
            raise refusal(f"Brackets can nest {MAX_GAME_NESTING} deep", bracket)
    if key := _LONG_KEY.search(bare):
        raise refusal(f"A key can have {MAX_GAME_NESTING} parts", key)
    # Python refuses a much longer number too, but with a message that means nothing to users.
    if number := re.search(r"(?<![\w.])\d[\d_]{1000}", bare):
        raise refusal(_LONG_NUMBER, number)


def _plain(value: Any, levels: int) -> Any:
    """The value as JSON can hold it, since a game travels inside its characters."""
    if isinstance(value, dict | list) and not levels:
        raise ValueError(f"Tables can nest {MAX_GAME_NESTING} deep")
    if isinstance(value, dict):
        return {key: _plain(part, levels - 1) for key, part in value.items()}
    if isinstance(value, list):
        return [_plain(part, levels - 1) for part in value]
    if isinstance(value, int | float) and not -MAX_COMPUTED <= value <= MAX_COMPUTED:
        raise ValueError(_LONG_NUMBER)
    return str(value) if isinstance(value, datetime.date | datetime.time) else value


def merged_data(texts: Mapping[str, str]) -> dict[str, Any]:
    """Merges the files' data. Each definition gets the chapter that is named like its file."""
    files = _parse_all({name: text for name, text in texts.items() if not is_csv(name)})
    chapters = [name for data in files.values() for name in as_dict(data.get("chapters"))]
    order = {chapter: position for position, chapter in enumerate(chapters)}
    merged: dict[str, Any] = {}
    for name in sorted(files, key=lambda name: order.get(Path(name).stem, -1)):
        # A game that is one file is the same under any name, as when it has been downloaded.
        stems = [Path(name).stem]
        if len(files) == 1:
            stems.append(Path(MAIN_FILE).stem)
        if chapter := next((stem for stem in stems if stem in order), ""):
            _assign_chapter(files[name], chapter)
        if clashes := _merge(merged, files[name])[:MAX_PROBLEMS]:
            problems = [Problem("Two files define this.", key) for key in clashes]
            others = {other: text for other, text in texts.items() if other != name}
            refuse(
                locate_problems(problems, {name: texts[name]}) + locate_problems(problems, others)
            )
    refuse([p for name in filter(is_csv, texts) for p in _add_catalog(merged, name, texts[name])])
    return merged


def _add_catalog(data: dict[str, Any], file: str, text: str) -> list[Problem]:
    """Adds the entries of TABLE.csv to that table, and returns what is wrong with the file."""
    tables, name = all_tables(data), table_of(file)
    if name not in tables:
        # Format 1 had no catalogs, so its folders may hold any other spreadsheet.
        error = unknown(name, tables, "table called")
        return [] if str(data.get("format")) == "1" else [error.problems[0]._replace(file=file)]
    table = as_dict(tables[name])
    entries, lines, problems, *_ = read_catalog(text, data, name)
    catalog = as_dict(table.setdefault("catalog", {}))
    for id, entry in entries.items():
        for key in _merge(catalog, {id: entry}):
            problems.append(Problem("Two files define this.", key, line=lines[id]))
    return [problem._replace(file=file) for problem in problems]


def _assign_chapter(data: dict[str, Any], chapter: str) -> None:
    for kind in (*_CHAPTERED, "examples"):
        for definition in as_dict(data.get(kind)).values():
            definition = as_dict(definition)
            if kind == "tables" and not {"label", "singular", "inputs"} & definition.keys():
                _assign_chapter(definition, chapter)  # It adds to another file's table.
            else:
                definition.setdefault("chapter", chapter)


def _merge(into: dict[str, Any], data: dict[str, Any]) -> list[str]:
    """Adds `data` to `into`, and returns the keys that both have."""
    clashes = []
    for key, value in data.items():
        if key not in into:
            into[key] = value
        elif isinstance(value, dict) and isinstance(into[key], dict):
            clashes += [f"{key[:100]}.{inner}" for inner in _merge(into[key], value)]
        elif key != "chapter":
            clashes.append(key)
    return clashes
