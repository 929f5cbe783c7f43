"""A game in another language, from its designer's files to a player's sheet."""

import pytest
from playwright.sync_api import expect

from tests.browser.access import barriers, layout_faults
from tests.browser.driving import PHONE
from tests.browser.sheets import button, close, dialog, unfold
from tests.languages import GAMES


def choose_file(scope, name, content):
    scope.locator("input[type=file]").set_input_files(
        {"name": name, "mimeType": "text/plain", "buffer": content}
    )


@pytest.mark.parametrize("language", GAMES)
def test_a_game_keeps_its_words_from_the_editor_to_the_sheet(new_page, language):
    game, page = GAMES[language], new_page(**PHONE | {"viewport": {"width": 320, "height": 640}})
    page.goto("#/make")
    choose_file(page, "game.toml", game.toml.encode())
    page.locator(".item-link", has_text=game.table).click()
    button(page, "From a spreadsheet").click()

    # A file in a third alphabet is not guessed at.
    choose_file(dialog(page), "arms.csv", "Name\r\nDwuręczny".encode("cp1250"))
    page.get_by_role("radio", name="Dwuręczny").check()
    expect(dialog(page)).to_contain_text("New (1): Dwuręczny")
    assert barriers(page) + layout_faults(page) == []

    choose_file(dialog(page), "arms.csv", game.csv.encode(game.code_page))
    page.get_by_label(f"Add the column “{game.new_column}”").check()
    expect(dialog(page)).to_contain_text(f"New (1): {game.entry}")
    button(page, "Apply").click()
    expect(page.locator(".item-link", has_text=game.entry)).to_be_visible()

    button(page, "Sheet").click()
    unfold(page)
    button(page, f"Pick a ready-made {game.singular}").click()
    dialog(page).get_by_role("searchbox").fill(game.description_query)
    expect(dialog(page)).not_to_contain_text(game.first_entry)
    button(page, f"Add {game.entry}").click()
    close(page)
    sheet = page.locator(".sheet-preview")
    expect(sheet.locator('[data-path$=".harm"]').first).to_have_value("4")
    words = sheet.inner_html()  # With what only screen readers are told.
    for word in (game.value, game.table, game.singular, game.column, game.new_column):
        assert word in words
        assert word.lower() not in words
        assert f"{word}s" not in words
