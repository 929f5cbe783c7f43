"""`python3 build.py pictures [NAME...]` retakes the pictures in docs/pictures."""

import re
import sys
from base64 import b64encode
from pathlib import Path

from playwright.sync_api import sync_playwright

import pyrules
from pyrules.files import make_link
from pyrules.site.assemble import build_site
from pyrules.site.server import SiteServer
from tests.browser.chromium import find_chromium, lean_arguments
from tests.browser.driving import running
from tests.browser.sheets import BRANNOCH, MARA, TAMSIN, at, button, dialog, move, opened

FOLDER = Path(__file__).parents[1] / "docs" / "pictures"
PHONE = {"viewport": {"width": 360, "height": 640}, "device_scale_factor": 1.5, "has_touch": True}
WIDE = {"viewport": {"width": 1440, "height": 880}}
# The dice fall the same way each time.
SEEDED = """let state = 7;
Math.random = () => (state = (state * 48271) % 2147483647) / 2147483647;
crypto.getRandomValues = (array) => {
  array.forEach((_, index) => { array[index] = Math.random() * 2 ** 32; });
  return array;
};"""
SIDE_BY_SIDE = """<style>
  body { margin: 0 }
  div { display: inline-flex; gap: 24px }
  img { border: 1px solid #8886; border-radius: 24px }
</style>"""


def creating(page):
    opened(page, "#/create/essence-energy")
    button(page, "Choose for me").click()
    page.get_by_text("All placed").wait_for()


def picking(page):
    creating(page)
    page.get_by_text("Next", exact=True).click()
    page.get_by_text("Karak").first.click()
    page.get_by_text("Mutations").first.wait_for()


def fighting(page):
    opened(page, MARA)
    move(page, "weapons.sword.strike").click()
    page.locator(".step-total").wait_for()


def weighing_odds(page):
    opened(page, TAMSIN)
    button(page, "Why, and odds: Defense").click()
    button(dialog(page), "Odds").click()
    dialog(page).get_by_label("Opposing roll").fill("1d10+6")
    dialog(page).get_by_text(re.compile("^Defended")).first.wait_for()


def rolling_a_pool(page):
    page.emulate_media(color_scheme="dark")
    opened(page, BRANNOCH)
    at(page, "talents.athletics.pool").click()
    button(dialog(page), "Roll").click()
    page.locator(".dock .face").first.wait_for()


def running_a_fight(page):
    opened(page, "#/party/friday")
    samples = (pyrules.sample("essence-energy", id).character for id in ("mara", "tamsin"))
    button(page, "Add characters").click()
    links = " ".join(make_link(each, "https://example.org/") for each in samples)
    page.get_by_label("From your players’ links").fill(links)
    button(page, "Add to the screen").click()
    button(page, "Add a creature").click()
    button(page, "Add weapon").click()
    bite = {"rows.0.name": "Bite", "rows.0.attack": "1d10+4", "rows.0.damage_roll": "1d6+1"}
    for name, text in ({"name": "Wolf", "health_max": "9", "defense": "1d10+2"} | bite).items():
        page.locator(f'[name="{name}"]').fill(text)
    page.keyboard.press("Enter")
    page.get_by_role("heading", name="Wolf").wait_for()
    button(page, "Roll initiative").click()
    button(page, "Start the fight").click()
    move(page, "weapons.bite.strike").click()
    page.locator(".target").first.click()
    page.locator(".party-dock .step-total").wait_for()


def making(page):
    opened(page, "#/make/moves")
    page.get_by_role("button", name=re.compile("^Rules")).first.click()
    page.get_by_role("button", name=re.compile("^Roll Bold")).first.click()
    page.get_by_text("Play", exact=True).locator("visible=true").first.click()
    page.locator(".sheet[data-mode=play]").wait_for()


PICTURES = {
    "phone": (PHONE, [creating, fighting, weighing_odds, rolling_a_pool]),
    "desktop": (WIDE, [fighting]),
    "creation": (WIDE, [picking]),
    "party": ({"viewport": {"width": 1280, "height": 720}}, [running_a_fight]),
    "editor": (WIDE, [making]),
}


def take(browser, url, screen, scene):
    options = {"base_url": url, "reduced_motion": "reduce"}
    with browser.new_context(**options, **screen) as context:
        context.add_init_script(SEEDED)
        scene(page := context.new_page())
        page.mouse.move(0, 0)
        page.evaluate("document.activeElement.blur()")
        page.locator(".sheet[data-pending]").wait_for(state="detached")
        page.get_by_text("offline ready").wait_for(state="attached")
        return page.screenshot()


def side_by_side(browser, shots):
    images = "".join(f'<img src="data:image/png;base64,{b64encode(s).decode()}">' for s in shots)
    with browser.new_context(viewport={"width": 2400, "height": 1000}) as context:
        page = context.new_page()
        page.set_content(f"{SIDE_BY_SIDE}<div>{images}</div>")
        return page.locator("div").screenshot(omit_background=True)


def main(names):
    if set(names) - set(PICTURES):
        sys.exit(f"The pictures are: {' '.join(PICTURES)}")
    with sync_playwright() as playwright, running(SiteServer(build_site(), "127.0.0.1", 0)) as url:
        path = find_chromium(playwright)
        browser = playwright.chromium.launch(
            executable_path=path, args=lean_arguments(playwright, path)
        )
        for name in names or PICTURES:
            screen, scenes = PICTURES[name]
            shots = [take(browser, url, screen, scene) for scene in scenes]
            picture = side_by_side(browser, shots) if shots[1:] else shots[0]
            (FOLDER / f"{name}.png").write_bytes(picture)
            print(f"Wrote docs/pictures/{name}.png")


if __name__ == "__main__":
    main(sys.argv[1:])
