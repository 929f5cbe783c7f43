import pytest

from pyrules import PyrulesError
from pyrules.make.actions import apply_edit
from pyrules.make.source import Source


def test_a_field_never_stores_over_text_that_it_did_not_show():
    source = Source.of({"game.toml": 'title = "Salt Road"\n'})
    edit = {"do": "set", "key": ["title"], "text": "The Road"}
    with pytest.raises(PyrulesError, match="changed elsewhere"):
        apply_edit(source, edit | {"over": "Road"})
    assert apply_edit(source, edit | {"over": "Salt Road"})[0].data["title"] == "The Road"


@pytest.mark.parametrize(
    ("results", "key"), [('["Hail", "Rain", "Sun"]', "1"), ('{ 1 = "Rain", 2-4 = "Sun" }', "2")]
)
def test_totals_go_only_to_the_result_that_was_shown(results, key):
    """Sun was the second result, for a 2, until another tab moved it or changed its totals."""
    source = Source.of({"game.toml": f"[moves.sky]\nresults = {results}\n"})
    edit = {"do": "totals", "key": ["moves", "sky", "results", key], "text": "2-6"}
    with pytest.raises(PyrulesError, match="changed elsewhere"):
        apply_edit(source, edit | {"result": "Sun"})
