"""A game's problems come all at once, each with its file, line and cause."""

import pytest

from pyrules import PyrulesError
from pyrules.game.reading.files import game_from
from tests.game.making import HEAD, played, problems, sheet

WORLD = """inputs.level = {}
inputs.brave = { type = "flag" }
tables.gear = { inputs.weight = {}, rows.rope = {} }
moves.rest = { prompts.hours = {} }
moves.swing = { roll = "dice(1, 6)" }
"""
STAGES = "measure = 1, stages = [{ id = 'a' }, "


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("inputs.Luck = {}", "inputs.Luck: An id starts with a small letter"),
        ("rules.x = 'level'", 'a table, not “level”. Write x = { formula = "…" }.'),
        ("inputs.x = 10", "This should be a table. Write x = { default = … }."),
        ("tables.t.inputs.x = 10", "This should be a table. Write x = { default = … }."),
        ("inputs.x.choices = ['a']", 'a table. Write choices = { red = "Red"'),
        ("rulings.x.choices = ['a']", 'a table. Write choices = { up = { label = "Up" }'),
        ("layout.play.show = []", "a list. Write [[layout.play]] above each section."),
        ("inputs.x.max = 'level'", "a whole number, not “level”. An input's bounds are fixed."),
        ("inputs.x.unknown = 'maybe'", "This should be true or false, not “maybe”."),
        ("inputs.x.type = 'boolean'", "be 'number', 'flag', 'text' or 'dice', not “boolean”."),
        ("accent = 'red'", "This should be a color like “#3d6b4f”, not “red”."),
        ("url = 'example.org'", "This should be an address like “https://example.org”"),
        ("moves.x.steps = [{ say = '{roll}' }, { say = '{natural}' }]", "moves.x: Its steps read"),
        ("moves.x = { roll = 1, steps = [{ say = '{against}' }] }", "has no opposing roll"),
        ("moves.x = { prompts.p.choices.a = 'A', steps = [{ say = '{p == a}' }] }", "quotes: 'a'"),
        ("inputs.class = {}", "inputs.class: “class” is a reserved word."),
        ("rules.level.formula = 1", "rules.level: “level” is among the inputs already."),
        ("inputs.x.defualt = 1", "There is no key “defualt” here. Did you mean “default”?"),
        ("inputs.x = { min = 2, max = 1 }", "inputs.x.max: This is less than “min”."),
        ("inputs.x = { max = 2, default = 3 }", "inputs.x.default: This can't be more than 2."),
        ("inputs.x.type = 'choice'", "inputs.x.type: An input of this type needs “choices”."),
        ("inputs.x = { type = 'text', table = 'gear' }", "An input has just one of"),
        ("inputs.x.none = 'None'", "Only an input with a “table” can point to no row."),
        ("inputs.x.table = 'geer'", "There is no table “geer”. Did you mean “gear”?"),
        ("inputs.x.among = ['brave']", "inputs.x.among: “brave” is not a number."),
        ("inputs.x = { type = 'flag', of = 3 }", "inputs.x.of: This doesn't apply to a flag."),
        ("inputs.x.tags = ['roll']", "There is no entry in [tags] called “roll”."),
        ("inputs.x.source = 'book'", "inputs.x.source: There is no source “book”."),
        ("rules.x = {}", "A rule has one of “formula”, “text” and “cases”."),
        ("rules.x.cases = [{ when = true, formula = 1 }]", "Every case has a “when” but the last"),
        ("rules.x.cases = [{ when = true, formula = 1 }, { text = 'a' }]", "This is text, but"),
        ("rules.x.formula = 'x + 1'", "rules.x: This depends on itself: x → x."),
        ("modifiers.x = { to = 'levl', add = 1 }", "Did you mean “level”?"),
        ("modifiers.x = { to = 'brave', add = 1 }", "“brave” is a flag, so nothing adds to it."),
        ("modifiers.x = { to = 'level', add = 'dice(1, 4)' }", "is dice, but a number is needed"),
        ("modifiers.x = { to = 'level', add = 1, each = 'gear' }", "Write NAME in TABLE"),
        ("functions.min = { parameters = [], formula = 1 }", "“min” is taken."),
        ("functions.f = { parameters = ['a', 'a'], formula = 1 }", "needs its own name"),
        ("functions.f = { parameters = [], formula = '1 +' }", "functions.f.formula: “1 +” is not"),
        (f"ladders.x = {{ {STAGES}{{ id = 'b' }}] }}", "has either “reach” or “exceed”"),
        (f"ladders.x = {{ {STAGES}{{ id = 'a', reach = 1 }}] }}", "An earlier stage has this id."),
        ("moves.x.against = 1", "An opposing roll needs a “roll” to oppose."),
        ("moves.x.prompts.roll = {}", "moves.x.prompts.roll: A prompt can't"),
        ("moves.x.steps = [{ set = 'level' }]", "moves.x.steps.0: Give just one of “by”"),
        ("moves.x.steps = [{ set = 'level', say = 'Up' }]", "moves.x.steps.0: A step is one of"),
        ("moves.x.steps = [{ set = 'brave', by = 1 }]", "“brave” is a flag. Set it with “to”."),
        ("moves.x.steps = [{ remove = 'level' }]", "but a row is needed here"),
        ("moves.x.steps = [{ add = 'gear', values.wieght = 1 }]", "Did you mean “weight”?"),
        ("moves.x.steps = [{ move = 'rest' }]", "“rest” needs a value for “hours”."),
        ("moves.x.steps = [{ move = 'x' }]", "makes itself for ever"),
        ("tables.x.rows.a.weight = 1", "tables.x.rows.a.weight: There is no input column"),
        ("layout.play = [{ show = ['level', 'levl'] }]", "layout.play.0.show.1: There is no value"),
        ("layout.play = [{ show = ['gear.weight'] }]", "Write TABLE.ROW.COLUMN"),
        (f"layout.play = [{{ show = {['gear'] * 11} }}]", "A layout can show “gear” 10 times."),
        ("encounter.end_turn = 'level'", "encounter.end_turn: There is no value, move or grid"),
    ],
)
def test_a_wrong_definition_gets_one_message_on_its_line(line, expected):
    [problem] = problems(WORLD + line)
    assert problem.startswith("game.toml:9: ")
    assert expected in problem


@pytest.mark.parametrize(
    ("key", "body", "places"),
    [
        (
            "inputs.x",
            "none = 'No', max = 1, default = 2, start = 3, of = 'a', shown = 'b', tags = ['c']",
            "none default start of shown tags",
        ),
        ("inputs.x", "among = ['a', 'brave'], shown = 'b'", "among among shown"),
        ("rules.x", "formula = 'a', min = 'b', max = 'c', source = 'd'", "formula min max source"),
        ("rules.x", "text = 'Hi', min = 1, max = 2", "min max"),
        (
            "rules.x",
            "cases = [{ when = 'a', formula = 'b' }, { when = 1, formula = 1 }, { text = '{c}' }]",
            "cases.0.when cases.0.formula cases.1.when cases.2.text",
        ),
        (
            "rules.x",
            "formula = 'dice(1, 6)', what_if = [{ label = '{a}', given = { b = 1, level = 'c' } }]",
            "what_if.0.label what_if.0.given what_if.0.given.level",
        ),
        (
            "ladders.x",
            "measure = 'a', stages = [{ id = 's' }, { id = 's', reach = 'b', message = '{c}' }]",
            "measure stages.1.id stages.1.reach stages.1.message",
        ),
        ("modifiers.x", "to = ['a', 'level', 'b'], add = 'c', when = 'd'", "to to add when"),
        ("warnings.x", "when = 'a', message = '{b}', about = 'c'", "when message about"),
        (
            "moves.x",
            "hint = '{a}', prompts.p = { default = 'b' }, roll = 'd6', steps = ["
            "{ say = '{roll + p}' }, { when = 'd', add = 'gear', "
            "values = { e = 1, weight = 'f' } }, { remove = 'g' }]",
            "hint prompts.p.default steps.1.when steps.1.values steps.1.values.weight"
            " steps.2.remove",
        ),
        (
            "moves.x",
            "prompts = { p.table = 'a', q.table = 'b' }, roll = 'p.weight'",
            "prompts.p.table prompts.q.table",
        ),
        ("moves.x", "steps = [{ move = 'rest', values.huors = 1 }]", "steps.0.values"),
        (
            "grids.x",
            "formula = 'a', rows = { input = 'b', values = [1] },"
            " columns = { input = 'level', values = ['c'] }",
            "formula rows.input columns.values",
        ),
    ],
)
def test_each_problem_of_one_definition_is_reported_with_no_echoes(key, body, places):
    found = [problem.split(": ")[1] for problem in problems(f"{WORLD}{key} = {{ {body} }}")]
    assert sorted(found) == sorted(f"{key}.{place}" for place in places.split())


def test_a_wrong_default_does_not_hide_the_problems_of_formulas_that_read_the_input():
    found = problems("inputs.a = { max = 1, default = 2 }\nrules.b.formula = 'a + c'")
    assert [problem.split(": ")[1] for problem in found] == ["inputs.a.default", "rules.b.formula"]


def test_each_wrong_column_of_a_layout_is_reported():
    rows = "{ table = 'gear', show = ['a', 'weight'], more = ['b'], group_by = 'c', where = 'd' }"
    found = problems(f"{WORLD}layout.play = [{{ show = [{rows}] }}]")
    assert [problem.split("“")[1][0] for problem in found] == ["a", "b", "c", "d"]


def test_a_modifier_that_reads_its_own_target_is_a_cycle():
    [problem] = problems(WORLD + "modifiers.x = { to = 'level', add = 'level' }")
    assert problem.endswith("inputs.level: This depends on itself: level → level.")


def test_wrong_shapes_and_wrong_meanings_come_together_with_no_echoes():
    found = problems("""
[inputs.size]
choises = { small = "Small" }
[ladders.health]
mesure = 1
stages = [{ id = "a" }, { id = "b", reach = 1 }]
[rules]
echo.formula = "size == 'small'"
second_echo.formula = "health == 'a'"
typo.fomula = "1"
third_echo.formula = "typo + lost"
lost.formula = "nowhere"
a.formula = "b"
b.formula = "a"
""")
    assert [problem.split(": ")[:2] for problem in found] == [
        ["game.toml:6", "inputs.size.choises"],
        ["game.toml:7", "ladders.health.measure"],
        ["game.toml:8", "ladders.health.mesure"],
        ["game.toml:13", "rules.typo.fomula"],
        ["game.toml:15", "rules.lost.formula"],
        ["game.toml:16", "rules.a"],
    ]
    assert found[-1].endswith("a → b → a.")


def test_lines_are_found_in_lists_of_tables_past_strings_and_comments():
    found = problems("""
[[rules.x.cases]] # [rules.y]
label = '''two
lines, with a = ['''
when = true
formula = 1
[[ rules . "x" . cases ]]
formula = "first"

[moves.m]
steps = [ # a comment, ]
  { say = "}, {{" },
  { say = "fine" }, { set = "second",  to = 1 },
]
""")
    assert [problem.split(": ")[0] for problem in found] == ["game.toml:11", "game.toml:16"]


def test_a_problem_names_the_file_that_has_it_although_another_began_the_table():
    texts = {
        "game.toml": HEAD + "[tables.t.inputs.a]",
        "z.toml": "\n[tables.t.rules]\nb.formula='c'",
    }
    with pytest.raises(PyrulesError, match=r"^z\.toml:3: tables\.t\.rules\.b\.formula: "):
        game_from(texts)


@pytest.mark.parametrize("order", [1, -1])
def test_a_chain_of_thousands_of_rules_works_in_either_order(order):
    lines = [f"rules.r{n}.formula = 'r{n - 1} + 1'" for n in range(1, 5001)]
    chain = sheet("inputs.r0 = {}\n" + "\n".join(lines[::order]), r0=7)
    assert chain["r5000"] == 5007


def test_a_long_cycle_is_reported_in_a_short_message():
    [problem] = problems(
        "\n".join(f"rules.r{n}.formula = 'r{(n + 1) % 3000}'" for n in range(3000))
    )
    assert "This depends on itself: r0 → r1 → " in problem
    assert len(problem) < 300


def test_an_input_starts_at_the_allowed_number_nearest_to_zero():
    blank = sheet("inputs.a = { min = 3, max = 9 }\ninputs.b = { min = -9, max = -3 }")
    assert (blank["a"], blank["b"]) == (3, -3)


PAYING = """inputs = { coins = { default = 5 }, paid = {} }
moves.all_in.steps = [{ move = "pay", values.price = "coins" }]
moves.splurge.steps = [{ move = "pay", values.price = "coins + 1" }]
[moves.pay]
prompts.price = {}
warnings = [{ when = "price > coins", message = "{price} is too much" }]
steps = [{ set = "coins", by = "-price" }, { set = "paid", by = "price" }]
"""


def test_a_move_within_a_move_takes_its_answers_once():
    after, _ = played(sheet(PAYING), "all_in")
    assert (after["coins"], after["paid"]) == (0, 5)


def test_a_move_within_a_move_brings_its_warnings():
    assert played(sheet(PAYING), "splurge")[1] == ["6 is too much"]


PACKING = """[tables.gear]
inputs = { weight = {}, inside = { table = "gear", none = "Carried" } }
rules.total.formula = "weight + sum(item.total for item in gear if item.inside == row)"
rows.pack = { weight = 2 }
rows.purse = { weight = 1, inside = "pack" }
rows.gem = { weight = 4, inside = "purse" }
"""


def test_a_rule_may_read_its_own_column_in_the_rows_that_a_player_picks():
    packed = sheet(PACKING)
    assert packed["gear.pack.total"] == 7
    looped = packed.what_if({"gear.pack.inside": "purse"})
    assert "These depend on each other" in looped.explain("gear.pack.total").trouble
    assert looped["gear.gem.total"] == 4


def test_a_rule_that_reads_its_own_column_in_every_row_is_a_cycle():
    [problem] = problems(PACKING.replace(" if item.inside == row", ""))
    assert problem.endswith("This depends on itself: gear.total → gear.total.")


def test_a_misspelled_key_of_a_random_table_is_not_blamed_on_its_readers():
    [found] = problems("moves.omen.result = ['a']\nmoves.look.steps = [{ say = '{omen}' }]")
    assert "moves.omen.result" in found
