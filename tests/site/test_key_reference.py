"""The reference of keys is the models' docstrings, on the site and at the command line."""

import re
from html import unescape

from pyrules.game.json_schema import game_schema
from pyrules.make.keywords import keyword_at
from pyrules.site.key_reference import keys_page
from tests.game.making import fate_text

SCHEMA = game_schema()
MODELS = {"GameSpec": SCHEMA, **SCHEMA["$defs"]}


def words(text):
    return " ".join(re.findall(r"\w+", unescape(re.sub("</?[a-z][^>]*>", " ", text))))


def test_the_page_explains_every_key_of_every_model_in_its_docstring_s_words():
    page = keys_page().decode()
    sections = dict(re.findall(r'(?s)<section id="(\w+)">(.*?)</section>', page))
    assert sections.keys() == MODELS.keys() == set(re.findall(r'href="#(\w+)"', page))
    for name, model in MODELS.items():
        assert words(model["description"]) in words(sections[name])
        lines = dict(re.findall(r"<li><code>(\w+)</code>(.*)</li>", sections[name]))
        assert lines.keys() == model["properties"].keys()
        for key, rule in model["properties"].items():
            # pydantic drops a key's docstring where its model's says the same.
            help = rule.get("description") or MODELS[rule["$ref"].split("/")[-1]]["description"]
            assert words(help) in words(lines[key]), (name, key)


def test_the_site_publishes_the_page_as_the_models_are_now(site_files):
    assert site_files["keys.html"] == keys_page()


def test_a_form_shows_a_docstring_s_first_paragraph_and_names_the_section_with_the_rest(ask, cli):
    assert "health" not in keyword_at({}, ("inputs", "air", "stays_full")).help
    assert "health" in cli("keys", "stays_full").out
    files = {"game.toml": fate_text()}
    for key, model in (([], "GameSpec"), (["rules"], "RuleSpec"), (["layout"], "LayoutSpec")):
        assert ask("forms.form", files=files, key=key)["model"] == model


def test_the_command_prints_everything_a_part_or_a_key(cli):
    assert cli("keys").out.count("\n## ") + 1 == len(MODELS)
    outcomes = cli("keys", "outcomes").out
    assert "- `outcomes` (list of Outcome, up to 20): Tried from the top" in outcomes
    assert "Written under `outcomes` (Rule, Move).\n\n- `id` (text; required)" in outcomes
    assert re.findall(r"(?m)^(?:## |- )(\S+)", cli("keys", "Reach").out) == ["Stage", "`reach`"]


def test_a_misspelled_key_is_refused_with_the_nearest(cli):
    code, out, err = cli("keys", "stays_ful")
    assert (code, out) == (1, "")
    assert "Did you mean “stays_full”?" in err
