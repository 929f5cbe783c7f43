"""A campaign that arrives inside a character."""

from playwright.sync_api import expect

from tests.browser.access import assert_accessible
from tests.browser.keeping import MARA, import_file, stored_documents
from tests.browser.sheets import button, dialog, opened

ROAD = {"id": "road", "name": "The Road", "rulings": {}, "house_rules": {}}
WRESTLERS = {"label": "Wrestlers", "overlay": {"rules": {"grapple": {"formula": "might"}}}}
NOTICE = "has another version of The Road"


def test_a_version_that_a_character_brings_is_offered_to_the_library(phone):
    later = ROAD | {"house_rules": {"rules.grapple": WRESTLERS}}
    header = {"format": 1, "kind": "campaign", "game": "essence-energy"}
    import_file(opened(phone, "./"), header | ROAD)
    button(phone, "Add to library").click()
    phone.wait_for_url("**/#/campaigns/**")
    phone.goto("#/")
    import_file(phone, MARA | {"campaign": later})
    assert_accessible(phone, NOTICE)
    button(phone, "Leave as is").click()
    expect(phone.get_by_text(NOTICE)).to_have_count(0)
    phone.locator(".dock").get_by_role("button", name="Undo").click()
    button(phone, "Compare").click()
    assert_accessible(phone, "Who plays by it")
    button(dialog(phone), "Merge").click()
    expect(dialog(phone)).to_have_count(0)
    expect(phone.get_by_text(NOTICE)).to_have_count(0)
    [stored] = stored_documents(phone, "campaign")
    assert stored["house_rules"] == later["house_rules"]
