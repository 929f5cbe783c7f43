"""Devices at a live table, on a site and a relay that the test runs."""

from contextlib import ExitStack

from playwright.sync_api import expect

from pyrules.site.relay import running_relay
from pyrules.site.relay_list import served_relay
from tests.browser.driving import wait_for_engine
from tests.browser.keeping import import_file
from tests.browser.sheets import button, close, dialog, move, opened


class Host:
    """What `pyrules serve` runs."""

    def __init__(self, server, url):
        self.server, self.url, self.relay = server, url, ExitStack()
        self.start_relay()

    def start_relay(self):
        self.port = self.relay.enter_context(running_relay("127.0.0.1"))
        self.server.own = served_relay(self.port, self.url)


def expect_connected(page):
    expect(page.locator("html")).to_have_attribute("data-live", "connected")


def start_campaign(page, site):
    page.goto(site)
    button(page, "Start a campaign").click()
    button(page, "Start the campaign").click()
    button(page, "Go live").wait_for()


def invitation(gm):
    """The link in the GM's open dialog, which this closes."""
    link = gm.get_by_label("Link to the live table", exact=True).input_value()
    close(gm)
    return link


def with_character(page, site, character):
    import_file(opened(page, site), character)
    page.wait_for_url("**/#/sheet/**")
    return page


def join(page, link, name):
    page.goto(link)
    button(page, f"Join as {name}").click()
    page.wait_for_url("**/#/sheet/**")
    wait_for_engine(page)
    expect_connected(page)


def pairing_link(page):
    """Starts to pair, from the home page."""
    page.get_by_role("link", name="Pair a device").click()
    button(page, "Pair a device").click()
    return page.get_by_label("Link that pairs a device", exact=True).input_value()


def accept_pairing(page, link):
    page.goto(link)
    button(page, "Pair with my other device").click()


def add_wolf(gm):
    button(gm, "Add a creature").click()
    for name, text in {"name": "Wolf", "health_max": "7341"}.items():
        gm.locator(f'[name="{name}"]').fill(text)
    gm.keyboard.press("Enter")
    expect(dialog(gm)).to_have_count(0)


def bar(page):
    return page.locator(".table-bar")


def card(page, name):
    heading = page.get_by_role("heading", name=name, exact=True)
    return page.locator(".combatant").filter(has=heading)


def hit(page, scope, damage):
    move(scope, "take_hit").click()
    dialog(page).get_by_role("textbox").first.fill(str(damage))
    page.keyboard.press("Enter")
