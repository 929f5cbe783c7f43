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
