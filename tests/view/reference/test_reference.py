import re

import pytest
from markdown_it import MarkdownIt

import pyrules
from pyrules.view.embed.rulebook import rulebook_text
from pyrules.view.reference.chapters import reference
from tests.game.making import EXAMPLES, game
from tests.view.hostile import NAME, Parsed

GAMES = ["essence-energy", "odd-talents"]


def articles_of(game):
    book = reference(pyrules.load_game(game) if isinstance(game, str) else game)
    return {a["id"]: a for c in book["chapters"] for t in c["topics"] for a in t["articles"]}


def lines_of(article):
    return [
        (clause["lead"], "".join(piece["text"] for piece in clause["pieces"]))
        for clause in article["clauses"]
    ]


@pytest.mark.parametrize("id", GAMES)
def test_every_definition_has_an_article(id):
    game = pyrules.load_game(id)
    expected = {key for key in game.cells if not key.endswith(".*.name")}
    for kind in ("move", "ruling", "grid"):
        expected |= {f"{kind}:{name}" for name in getattr(game, f"{kind}s")}
    expected |= {f"modifier:{name}" for name in game.spec["modifiers"]}
    assert expected <= articles_of(id).keys()


@pytest.mark.parametrize("id", GAMES)
def test_every_link_in_a_rulebook_has_one_target(id):
    page = rulebook_text(pyrules.load_game(id), "html")
    targets = re.findall(' id="([^"]+)"', page)
    assert len(targets) == len(set(targets))
    assert set(re.findall('href="#([^"]+)"', page)) <= set(targets)


def test_a_formula_reads_in_words_and_a_ladder_lists_its_stages():
    articles = articles_of("essence-energy")
    assert lines_of(articles["carry_capacity"]) == [("", "(Might + Vitality) × 25")]
    assert ("Blackout drunk", "from Stamina × 2") in lines_of(articles["alcohol"])


def test_where_the_book_disagrees_both_figures_and_the_way_out_are_given():
    article = articles_of("essence-energy")["example:one_handed"]
    lines = dict(lines_of(article))
    assert article["disagrees"]
    assert lines["The book has"].startswith("One-Handed 7")
    assert lines["It holds under"] == "Expertise total: The whole statistic"


def test_the_cells_of_a_table_in_the_book_become_one_table():
    examples = [a for a in articles_of("odd-talents").values() if a["kind"] == "example"]
    reductions, penalties = (a["figures"]["rows"] for a in examples if "figures" in a)
    assert [row[1] for row in reductions] == ["0D", "0D", "1D", "1D", "2D", "2D", "3D"]
    assert ["Heavy", "4D", "3D", "1D"] in penalties
    assert len(examples) == 9


def test_a_house_rule_is_marked_and_its_formula_replaces_the_books():
    overlay = {"rules": {"carry_capacity": {"formula": "might * 30"}}}
    campaign = {
        "id": "c",
        "name": "Ours",
        "house_rules": {"h": {"label": "Mules", "overlay": overlay}},
    }
    game = pyrules.Sheet({"format": 1, "game": "essence-energy", "campaign": campaign}).game
    article = articles_of(game)["carry_capacity"]
    assert (article["house_rule"], lines_of(article)) == ("Mules", [("", "Might × 30")])


def test_markup_in_a_games_own_words_stays_text(tmp_path):
    (file := tmp_path / "game.toml").write_text(
        f'format = 1\nid = "odd"\ntitle = "{NAME}"\ninputs.a.label = "{NAME}"\n'
        f'rules.b = {{ formula = "a * 2", note = "{NAME}" }}\n'
    )
    game = pyrules.load_game(file)
    for html in (rulebook_text(game, "html"), MarkdownIt().render(rulebook_text(game, "markdown"))):
        page = Parsed(html)
        assert f"{NAME} × 2" in page.text
        assert "script" not in dict(page.elements)


def test_a_roll_lists_its_outcomes_and_follow_ups_with_their_steps():
    articles = articles_of(pyrules.load_game(EXAMPLES / "outcomes.toml"))
    leads = [(c["lead"], c.get("nested", False)) for c in articles["danger"]["clauses"]]
    assert leads[1:] == [
        ("Also rolls", False),
        ("Strong", False),
        ("Weak", False),
        ("Lowers", True),
        ("Miss", False),
        ("Lowers", True),
        ("Then you may", False),
        ("Adds", True),
        ("Sets", True),
    ]
    assert ("Rerolls", "the dice of Trained") in lines_of(articles["pool"])
    assert lines_of(articles["move:aim"]) == [
        ("Gives you", "Forward (adds 1 on Checks, for one roll)")
    ]
    assert "Under" in [piece["text"] for piece in articles["strength"]["used_by"]]


def test_a_random_table_gives_each_row_its_totals_and_chance():
    loot = articles_of(pyrules.load_game(EXAMPLES / "outcomes.toml"))["move:loot"]
    # Of the 36 totals of a d66, these rows have 12, 18 and 6.
    rows = [(totals, text[-8:]) for totals, text in lines_of(loot)[1:]]
    assert rows == [("11–26", "(33.33%)"), ("31–56", "(50.00%)"), ("61 or more", "(16.67%)")]


def test_an_entry_has_its_fields_requirements_grants_and_moves():
    articles = articles_of(pyrules.load_game(EXAMPLES / "witches.toml"))
    blaze = lines_of(articles["entry:hexes.blaze"])
    assert blaze[:4] == [("Cost", "3"), ("School", "Ash"), ("Tags", "Fire"), ("Harm", "2d6 + Wits")]
    assert ("Requires", "Wits ≥ 3") in blaze
    assert blaze[-2] == ("Move", "Cast")
    moon = lines_of(articles["entry:covens.moon"])
    assert {("Grants", "Wits: adds 2"), ("Grants", "Glow"), ("Grants", "Éclat blaze")} <= set(moon)
    assert not [id for id in articles if id.startswith("move:")]


def test_a_description_is_written_in_each_format_and_its_markup_stays_text():
    text = "A *small* <b>light</b>.\\n\\n- one\\n- [two](https://example.org/)\\n\\n|a|b|\\n|-|-|\\n|1|2|"
    lit = game(f'[tables.hexes.catalog.glow]\ndescription = "{text}"')
    html = rulebook_text(lit, "html")
    for part in (
        "A <em>small</em> &lt;b&gt;light",
        '<li><a href="https://example.org/">two',
        "<td>2",
    ):
        assert part in html
    assert "A ''small''" in rulebook_text(lit, "wikitext")
    [unread] = reference(lit, most_markdown=10)["chapters"][0]["topics"][-1]["articles"]
    assert unread["note"].startswith("A *small*")
    assert "description" not in unread
