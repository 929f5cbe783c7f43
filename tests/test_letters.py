import pytest

from pyrules.letters import free_id, id_for, plain_letters


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        ("Bjørn’s Épée", "bjorns epee"),
        ("E\u0301pe\u0301e", "epee"),
        ("Größe", "grosse"),
        ("Сила", "sila"),
        ("Ёж", "ezh"),
        ("Łuk −2 ⚔", "luk −2 ⚔"),
    ],
)
def test_letters_lose_case_and_accents_and_other_signs_stay(text, plain):
    assert plain_letters(text) == plain


def test_a_name_has_the_same_id_by_every_route():
    for make_id in (free_id, id_for):
        assert [make_id(name, ["sila"]) for name in ("Épée", "Сила")] == ["epee", "sila_2"]
    assert id_for("2 Hands", []) == "the_2_hands"
