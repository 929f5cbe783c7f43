"""Advice for the keys that are most often left out, misplaced or written in a wrong form."""

import re

from pyrules.errors import Problem, quoted
from pyrules.game.spec import GameSpec
from pyrules.paths import split_key

_IN_TABLE = r"(tables\.\w+\.)?"
_INPUT = rf"{_IN_TABLE}(inputs|moves\.\w+\.prompts)\.\w+"
_RULE = rf"{_IN_TABLE}rules\.\w+"
# The pattern of a path → its form. KEY stands for the path's last part.
_FORMS = {
    _INPUT: "KEY = { default = … }",
    _RULE: 'KEY = { formula = "…" }',
    rf"({_INPUT}|{_RULE})\.choices": 'choices = { red = "Red", blue = "Blue" }',
    r"rulings\.\w+\.choices(\.\w+)?": 'choices = { up = { label = "Up" }, down = { … } }',
    rf"{_IN_TABLE}ladders\.\w+\.stages(\.\d+)?": 'stages = [{ id = "fine" }, { … }]',
    rf"{_IN_TABLE}moves\.\w+\.steps(\.\d+)?": 'steps = [{ say = "…" }, { … }]',
    r"tables\.\w+\.catalog\.\w+\.(grants|tags)": 'KEY = ["…"]',
    r"tags": 'tags = { roll = "All rolls" }',
    r"layout\.\w+": "[[layout.KEY]] above each section",
}
# The pattern of a key that doesn't exist → how the format says the same.
_ELSEWHERE = {
    r"choices\.\w+\.options\.\w+\.grants": (
        "Make the options entries of a catalog, which can grant things, and “pick” from that."
    ),
    r"modifiers\.\w+\.on": (
        "Write the modifier on the sheet that it changes, with a “when” that reads this one."
    ),
}
_REQUIRED = {"format": "format = 3", "id": 'id = "my-game"', "title": 'title = "My Game"'}


def with_advice(problem: Problem) -> Problem:
    """A problem with a key's shape, followed by how to write that key."""
    if problem.code == "missing":
        name = quoted(split_key(problem.path)[-1])
        line = _REQUIRED.get(problem.path)
        advice = f"Write {line} at the top." if line else ""
        return problem._replace(message=f"{name} is missing. {advice}".strip())
    path = re.sub(r"^kinds\.\w+\.", "", problem.path)
    for pattern, advice in _ELSEWHERE.items() if problem.code == "unknown_key" else ():
        if re.fullmatch(pattern, path):
            return problem._replace(message=f"{problem.message} {advice}")
    is_of_the_game = problem.subject in GameSpec.__annotations__ and "." in problem.path
    if problem.code == "unknown_key" and is_of_the_game:
        advice = "If it is the whole game's, move it above the first [heading]."
        return problem._replace(message=f"{problem.message} {advice}")
    expected = problem.subject if problem.code == "wrong_type" else ""
    if expected in ("dict", "list"):
        for pattern, form in _FORMS.items():
            if re.fullmatch(pattern, path):
                key = split_key(path)[-1][:60]
                return problem._replace(
                    message=f"{problem.message} Write {form.replace('KEY', key)}."
                )
    if expected == "int" and re.fullmatch(rf"{_INPUT}\.(min|max)", path):
        advice = "An input's bounds are fixed. For one that is a formula, use “of” or a warning."
        return problem._replace(message=f"{problem.message} {advice}")
    return problem
