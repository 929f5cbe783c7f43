"""The file and line that each of a game's problems points to."""

from collections.abc import Iterator, Mapping, Sequence

from pyrules.errors import Problem
from pyrules.game.kinds import table_key
from pyrules.game.reading.csv_catalog import entry_lines, is_csv, table_of
from pyrules.game.reading.scanning import Key, scan
from pyrules.paths import parent_of


def locate_problems(problems: Sequence[Problem], texts: Mapping[str, str]) -> list[Problem]:
    """The problems in the files' order, each with the file and line that it points to."""
    if not problems:
        return []
    # Only the keys that lead to a problem are kept, since a file may have very many.
    wanted = {prefix for problem in problems for prefix in _prefixes(problem.path)}
    places: dict[str, tuple[str, int]] = {}
    for name, text in sorted(texts.items(), key=lambda file: is_csv(file[0])):
        for key, line in _csv_keys(name, text) if is_csv(name) else _keys(text):
            for prefix in _prefixes(".".join(key)) if key[0] in wanted else ():
                if prefix in wanted:
                    places.setdefault(prefix, (name, line))
    main = next((name for name in texts if name.endswith("game.toml")), next(iter(texts))), 1
    placed = [
        (next((places[key] for key in _prefixes(problem.path) if key in places), main), problem)
        for problem in problems
    ]
    return [
        problem._replace(file=name, line=line)
        for (name, line), problem in sorted(placed, key=lambda pair: pair[0])
    ]


def _prefixes(path: str) -> Iterator[str]:
    while path:
        yield path
        path = parent_of(path)


def _csv_keys(file: str, text: str) -> Iterator[tuple[Key, int]]:
    for id, line in entry_lines(text).items():
        yield (*table_key(table_of(file)), "catalog", id), line


def _keys(text: str) -> Iterator[tuple[Key, int]]:
    line, reached = 1, 0
    for item in scan(text):
        line, reached = line + text.count("\n", reached, item.start), item.start
        yield item.key, line
