import pytest

from pyrules.make.completion import in_text
from tests.make.drafts import TEXT, styles


def suggested(after, typed):
    """With `typed` on a new line below the one that starts with `after`."""
    lines = TEXT.splitlines()
    line = next(at for at, each in enumerate(lines, 2) if each.startswith(after))
    lines.insert(line - 1, typed)
    found = in_text(styles("\n".join(lines)), "game.toml", line, typed)
    return {each["word"]: each["help"] for each in found}


@pytest.mark.parametrize(
    ("after", "typed", "words"),
    [
        ("[rules.guard]", "form", {"formula"}),
        ("[rules.guard]", 'meter = "', {"bar", "pips", "clock"}),
        ("[rules.guard]", 'max = "1 + lev', {"level"}),
        ("[rules.guard]", 'max = "gear.ro', {"rope"}),
        ("[rules.guard]", 'max = "favorite.w', {"weight", "worth"}),
        ("[rules.guard]", 'max = "tw', {"twice"}),
        ("[rules.guard]", 'shown = "tagg', {"tagged"}),
        ("[rules.guard]", 'tags = ["', {"roll"}),
        ("[rules.guard]", 'text = "At {loa', {"load"}),
        ("[rules.guard]", 'note = "lev', set()),
        ("[rules.guard]", "# form", set()),
        ("[rules.guard]", "[mod", {"modifiers"}),
        ("[inputs]", "luck = { default = 1, fra", {"fractions"}),
        ("[tables.gear]", 'rules.x.formula = "wei', {"weight"}),
        ("[moves.train]", 'roll = "wee', {"weeks"}),
        ("[moves.train]", 'against = "targ', {"target"}),
        ("[moves.train]", 'against = "target.gu', {"guard"}),
        ("[moves.train]", 'against = "target.gear.rope.wei', {"weight"}),
        ("[moves.train]", 'against = "target.wee', set()),
        ("  # The best", "  { id = 'x', succ", {"success"}),
        ("[[layout.play]]", "sty", {"style"}),
        ("[samples.wren]", "values.gear.rope.wei", {"weight"}),
    ],
)
def test_what_may_stand_at_the_cursor_is_offered(after, typed, words):
    assert suggested(after, typed).keys() == words


def test_a_key_has_the_schema_s_help_and_a_value_its_own_note():
    assert "D" in suggested("[rules.guard]", "uni")["unit"]
    assert suggested("[rules.guard]", 'max = "lev')["level"] == "Your level."
