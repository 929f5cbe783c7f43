"""The sheet's views and dialogs are open to everyone."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.access import assert_accessible, barriers
from tests.browser.driving import without_python
from tests.browser.keyboard import tab_to
from tests.browser.sheets import (
    BRANNOCH,
    MARA,
    SMALL_PHONE,
    at,
    button,
    close,
    dialog,
    go_to,
    last_step,
    move,
    opened,
    tab,
    turn_to,
    unfold,
)


@pytest.mark.parametrize(("sample", "theme"), [(MARA, "dark"), (BRANNOCH, "light")])
def test_play_and_build_meet_wcag(new_page, sample, theme):
    page = without_python(new_page(color_scheme=theme))
    page.goto(sample)
    expect(last_step(page)).to_be_visible()
    assert barriers(page) == []
    go_to(page, "Build")
    expect(at(page, "name")).to_be_editable()
    assert barriers(page) == []


@pytest.mark.parametrize(("accent", "theme"), [("#ffff00", "light"), ("#0000ff", "dark")])
def test_any_accent_that_a_designer_picks_can_be_read(new_page, accent, theme):
    page = without_python(new_page(color_scheme=theme))
    page.route(
        "**/games/odd-talents.json",
        lambda route: route.fulfill(json=route.fetch().json() | {"accent": accent}),
    )
    page.goto(BRANNOCH)
    pool = at(page, "talents.strike.pool")
    # Both colors have as much red as green, and the game's own has not.
    expect(pool).to_have_css("color", re.compile(r"srgb ([\d.]+) \1 "))
    assert barriers(page) == []


def test_every_dialog_meets_wcag(new_page):
    page = opened(new_page(**SMALL_PHONE, reduced_motion="reduce"), MARA)
    panel = dialog(page)

    def audit(text):
        expect(panel).to_contain_text(text)
        assert barriers(page) == []

    move(page, "weapons.sword.strike").tap()
    expect(move(page, "weapons.sword.strike")).to_contain_text("1 action short")
    assert barriers(page) == []
    button(page, "Why, and odds: Defense").tap()
    audit("not exhausted")
    button(panel, "Add a modifier").tap()
    audit("Applies to")
    button(panel, "Back").tap()
    button(panel, "Odds").tap()
    audit("What if")
    close(page)
    move(page, "take_hit").tap()
    panel.get_by_label("Damage").fill("40")
    audit("last health")
    close(page)
    button(page, "Dice tray").tap()
    audit("Any dice")
    button(panel, "History").tap()
    audit("Sword")
    close(page)
    turn_to(page, "Vices")
    at(page, "alcohol").tap()
    audit("Stages")
    close(page)
    go_to(page, "Build")
    assert_accessible(page, "Weapons")
    unfold(page)
    button(page, "Sword").tap()
    audit("Remove")
    close(page)
    button(page, re.compile("^Halves")).tap()
    audit("Round up")


def test_what_a_fight_needs_is_big_enough_for_a_thumb(new_page):
    page = without_python(new_page(**SMALL_PHONE))
    page.goto(MARA)
    expect(move(page, "new_round")).to_be_in_viewport(ratio=1)
    sizes = page.locator(".sheet button:visible:not(.explain, .tile > .pips > *)").evaluate_all(
        "all => all.map(each => [each.textContent, each.offsetWidth, each.offsetHeight])"
    )
    assert len(sizes) > 20
    assert [size for size in sizes if min(size[1:]) < 44] == []
    # An ⓘ looks narrower than it is.
    reaches = page.locator(".explain:visible").evaluate_all(
        """all => all.map(each => {
          const { right, y, height } = each.getBoundingClientRect();
          const hits = (dx) => each.contains(document.elementFromPoint(right + dx, y + height / 2));
          return Array.from({ length: 70 }, (_, index) => index - 55).filter(hits).length;
        })"""
    )
    assert len(reaches) == 4
    assert min(reaches) >= 44
    turn_to(page, "Notes")
    assert page.locator(".colophon a").bounding_box()["height"] >= 44


def test_at_double_zoom_no_bar_hides_the_focus(new_page):
    page = new_page(viewport={"width": 640, "height": 360})
    page.goto(MARA)
    tab_to(move(page, "new_round"))
    tab_to(tab(page, "Fight"))
    assert barriers(page) == []
    move(page, "take_hit").click()
    assert_accessible(page, "Armor-piercing")


def test_in_forced_colors_what_is_chosen_still_stands_out(new_page):
    page = without_python(new_page(**SMALL_PHONE, forced_colors="active"))
    page.goto(BRANNOCH)
    turn_to(page, "Armor")

    def look(element):
        """Of what sets a choice apart, the part that forced colors leave alone."""
        return element.evaluate(
            """each => {
              const { borderBottomWidth, outlineStyle } = getComputedStyle(each);
              return [borderBottomWidth, outlineStyle];
            }"""
        )

    links = page.get_by_role("navigation").get_by_role("link")
    for chosen, other in (
        (tab(page, "Armor"), tab(page, "Pools")),
        (button(page, "Heavy"), button(page, "Light")),
        (links.first, links.last),
        (page.locator("td[aria-current=true]"), page.locator("td").first),
    ):
        assert look(chosen) != look(other)
