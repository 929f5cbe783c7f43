"""Every game and template fits every screen: no word breaks, and nothing hides or runs off."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

import pyrules
from pyrules.game import registry
from pyrules.sheet.examples import sample
from pyrules.view.catalog import starter
from pyrules.view.game import game_view
from tests.browser.access import layout_faults
from tests.browser.driving import without_python
from tests.browser.sheets import at, conditions, go_to, last_step, move, overflow, unfold

TEMPLATES = sorted(Path(pyrules.__file__).parent.glob("games/templates/*/game.toml"))
GAMES = {id: id for id in registry.shipped_ids()} | {
    each.parent.name: each.parent for each in TEMPLATES
}
# Between them they have most kinds of widget.
VARIED = ("essence-energy", "odd-talents", "moves")
# Width, height, and the size of the browser's text.
TIGHTEST = [(320, 568, 16), (390, 844, 24)]
SCREENS = [*TIGHTEST, (360, 560, 16), (768, 1024, 16), (1440, 900, 16)]


def lengthened(data):
    """The same view, as a wordy designer and a wordy player would have it."""
    if isinstance(data, list):
        return [lengthened(each) for each in data]
    if not isinstance(data, dict):
        return data
    wordy = {"label", "short", "title"} | ({"name"} if "id" in data else set())
    return {
        key: f"{value} of Northumberland Wanderers"
        if key in wordy and value and isinstance(value, str)
        else lengthened(value)
        for key, value in data.items()
    }


def show(page, source, change=lambda data: data, played=lambda sheet: sheet):
    """Draws a game's first sample from its views, as the site does before Python is up."""
    game = registry.load_game(source)
    opened = starter(played(sample(game, next(iter(game.spec["samples"])))))
    without_python(page)
    page.route("**/games/shown.json", lambda route: route.fulfill(json=change(game_view(game))))
    page.route("**/samples/shown/*.json", lambda route: route.fulfill(json=change(opened)))
    page.goto("#/sample/shown/first")
    expect(last_step(page)).to_be_visible()


def on_each(page, screens):
    browser = page.context.new_cdp_session(page)
    for width, height, text in screens:
        browser.send("Page.setFontSizes", {"fontSizes": {"standard": text}})
        page.set_viewport_size({"width": width, "height": height})
        yield f"{width} px"


def assert_fits(page, screens):
    found = {}
    # All parts at once, each as wide as it is alone.
    page.locator(".tab").evaluate_all("all => all.map(each => each.dataset.current = true)")
    page.locator(".page").evaluate("page => page.dataset.fitted = false")
    for screen in on_each(page, screens):
        found |= dict.fromkeys(layout_faults(page), screen)
    go_to(page, "Build")
    unfold(page)
    for screen in on_each(page, screens):
        found |= dict.fromkeys(layout_faults(page), f"Build at {screen}")
    assert not found, "\n".join(f"{screen}: {fault}" for fault, screen in found.items())


@pytest.mark.parametrize("game", GAMES)
def test_a_fight_fits_a_small_phone_and_every_word_stays_whole(new_page, game):
    page = new_page(viewport={"width": 360, "height": 560}, has_touch=True)
    show(page, GAMES[game])
    for _ in on_each(page, [(360, 560, 16), (320, 568, 16)]):
        assert overflow(page) == (0, 0)
    assert_fits(page, SCREENS)


@pytest.mark.parametrize(
    "game",
    [pytest.param(game, marks=() if game in VARIED else pytest.mark.slow) for game in GAMES],
)
def test_long_labels_wrap_between_their_words(new_page, game):
    page = new_page(color_scheme="dark", has_touch=True)
    show(page, GAMES[game], lengthened)
    # The widest type that a system is likely to have.
    page.evaluate("document.documentElement.style.setProperty('--sans', 'Verdana, DejaVu Sans')")
    assert_fits(page, TIGHTEST)


def battered(mara):
    """In armor that is too heavy, with three weapons, long damage and four conditions."""
    for table, name in (("weapons", "Hunting bow"), ("traits", "Archer")):
        mara = mara.act({"do": "add_row", "table": table, "name": name}).sheet
    bow = {"weapons.hunting_bow.type": "bow", "weapons.hunting_bow.damage": "1d6"}
    burdens = {"armors.mail.requirement": 6, "gear.rope.weight": 300, "drinks.ale.servings": 7}
    return mara.what_if(bow | burdens | {"fatigue": 7, "dependent": True})


def test_a_battered_fighter_has_every_weapon_and_button_in_sight(new_page):
    page = new_page(viewport={"width": 360, "height": 560}, has_touch=True)
    show(page, "essence-energy", played=battered)
    expect(conditions(page)).to_have_count(4)
    assert overflow(page) == (0, 0)
    for weapon in ("sword", "kick", "hunting_bow"):
        expect(move(page, f"weapons.{weapon}.strike")).to_be_in_viewport(ratio=0.99)
    hit, bar = move(page, "take_hit").bounding_box(), page.locator(".dock").bounding_box()
    assert hit["y"] + hit["height"] <= bar["y"]
    expect(at(page, "weapons.kick.damage_roll")).to_have_text("1d4−2, at least 0")
    assert not layout_faults(page)


def test_a_key_names_the_chances_on_tiles_and_each_has_its_place(new_page):
    page = new_page(viewport={"width": 360, "height": 560}, has_touch=True)
    show(page, GAMES["fate"])
    key = page.locator(".outcome-key").first
    expect(key).to_have_text("Chance of Ovation · Success · Tie · Failure")
    # 4dF against 2: none of its 81 ways makes 5, 5 make 3 or 4, 10 make 2, and 66 less.
    expect(page.locator(".tile", has_text="Rig")).to_contain_text(
        "Ovation 0% Success 6% Tie 12% Failure 81%"
    )
