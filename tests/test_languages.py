import pytest

from pyrules import Sheet
from pyrules.game.reading.csv_text import decode_csv
from pyrules.make import edits
from pyrules.make.source import Source
from pyrules.sheet.values.wording import label_of
from pyrules.view.picker import picker_page
from tests.languages import GAMES


@pytest.mark.parametrize(("language", "new_id"), [("german", "grosse"), ("russian", "razmer")])
def test_a_game_keeps_its_words_and_is_found_in_plain_letters(language, new_id):
    game = GAMES[language]
    text = decode_csv(game.csv.encode(game.code_page), game_text=game.toml)
    source = edits.paste(Source({"game.toml": game.toml}), "arms", text, [game.new_column]).source
    sheet = Sheet.new(source.game).apply({"do": "add_row", "table": "arms", "entry": "first"}).sheet

    label = label_of(f"arms.first.{new_id}", sheet.evaluation.checked)
    assert label == f"{game.first_entry} {game.new_column}"
    found = picker_page(sheet, "arms", game.description_query)["entries"]
    assert [entry["name"] for entry in found] == [game.entry]
