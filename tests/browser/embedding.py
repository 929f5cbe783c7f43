"""Snippets, as the Embed dialog and the command line give them."""

from playwright.sync_api import expect

import pyrules
from pyrules.view.embed.content import make_embed
from pyrules.view.embed.snippets import snippet
from tests.browser.sheets import at, button, dialog

CAPACITY = {"show": "rule", "path": "carry_capacity"}
ADA = pyrules.Sheet.new("essence-energy", name="Ada", might=3, vitality=4, health_max=9, health=9)


def snippet_of(site_url, way, sheet=ADA, **options):
    return snippet(*make_embed(sheet, options), way, site_url)


def from_dialog(page, way):
    """The snippet of Mara's carry capacity: (Might 4 + Vitality 4) × 25."""
    page.goto("#/sample/essence-energy/mara/share")
    button(page, "Embed…").click()
    button(dialog(page), "Rule").click()
    dialog(page).get_by_label("Kind of snippet").select_option(way)
    dialog(page).get_by_label("Rule", exact=True).select_option("carry_capacity")
    # Until its answer comes, the dialog keeps an earlier snippet, which may show 200 too.
    expect(button(dialog(page), "Raise Might")).to_be_visible(timeout=60_000)
    expect(at(dialog(page), "carry_capacity")).to_have_text("200")
    return dialog(page).get_by_label("Snippet", exact=True).input_value()


def assert_recomputes(scope, capacity):
    """A calculator of carry capacity shows `capacity`, and 25 more for a point of Might."""
    expect(at(scope, "carry_capacity")).to_have_text(str(capacity))
    button(scope, "Raise Might").first.click()
    expect(at(scope, "carry_capacity")).to_have_text(str(capacity + 25), timeout=60_000)
