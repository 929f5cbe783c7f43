"""`python3 build.py pictures [NAME...]` retakes the pictures in docs/pictures."""

import re
import sys
from base64 import b64encode
from contextlib import ExitStack
from io import BytesIO
from pathlib import Path

from PIL import Image
from playwright.sync_api import expect, sync_playwright

import pyrules
from pyrules.site.assemble import build_site
from pyrules.site.server import SiteServer
from tests.browser.chromium import find_chromium, lean_arguments
from tests.browser.driving import running
from tests.browser.live import Host, bar, card, invitation, join, start_campaign, with_character
from tests.browser.sheets import BRANNOCH, MARA, TAMSIN, at, button, dialog, last_step, move, opened

FOLDER = Path(__file__).parents[1] / "docs" / "pictures"
PHONE = {"viewport": {"width": 375, "height": 760}, "device_scale_factor": 1.25, "has_touch": True}
LAPTOP = {"viewport": {"width": 1040, "height": 760}, "device_scale_factor": 1.25}
WIDE = {"viewport": {"width": 1440, "height": 880}}
# The dice fall the same way each time. Keys are drawn this way too, so devices need unlike seeds.
SEEDED = """let state = SEED;
Math.random = () => (state = (state * 48271) % 2147483647) / 2147483647;
crypto.getRandomValues = (array) => {
  array.forEach((_, index) => { array[index] = Math.random() * 2 ** 32; });
  return array;
};"""
CLEAR = 255  # The palette's last color, for the gaps between screens.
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


def playing_live(gm, mara, tamsin):
    tamsin.emulate_media(color_scheme="dark")
    start_campaign(gm, "#/")
    button(gm, "Go live").click()
    link = invitation(gm)
    for phone, id in (mara, "mara"), (tamsin, "tamsin"):
        sample = pyrules.sample("essence-energy", id)
        join(with_character(phone, "#/", sample.character), link, sample.name)
        card(gm, sample.name).wait_for()
    add_wolf(gm)
    for name, total in {"Wolf": "14", "Mara Thorne": "11", "Tamsin Reed": "7"}.items():
        gm.get_by_label(f"Initiative of {name}", exact=True).fill(total)
        gm.keyboard.press("Enter")
    expect(gm.locator(".combatant-initiative").first).to_have_value("14")
    button(gm, "Start the fight").click()
    move(gm, "weapons.bite.strike").click()
    gm.locator(".target").filter(has_text="Tamsin").click()
    gm.locator(".party-dock .step-total").wait_for()
    expect(gm.get_by_text("on the way")).to_have_count(0)
    button(gm, "Next turn").click()
    expect(bar(mara)).to_contain_text("Your turn")
    expect(bar(tamsin)).to_contain_text("Mara Thorne’s turn")
    move(mara, "weapons.sword.strike").click()
    button(dialog(mara), "Wolf").click()
    expect(last_step(mara)).to_contain_text("At Wolf")
    expect(bar(tamsin)).to_contain_text("Sword")
    for phone in mara, tamsin:
        expect(phone.locator(".table-news .notice")).to_have_count(0)
    gm.evaluate("scrollTo(0, 0)")


def add_wolf(gm):
    button(gm, "Add a creature").click()
    button(gm, "Add weapon").click()
    bite = {"rows.0.name": "Bite", "rows.0.attack": "1d10+4", "rows.0.damage_roll": "1d6+1"}
    for name, text in ({"name": "Wolf", "health_max": "9", "defense": "1d10+2"} | bite).items():
        gm.locator(f'[name="{name}"]').fill(text)
    gm.keyboard.press("Enter")
    expect(dialog(gm)).to_have_count(0)


def making(page):
    opened(page, "#/make/moves")
    page.get_by_role("button", name=re.compile("^Rules")).first.click()
    page.get_by_role("button", name=re.compile("^Roll Bold")).first.click()
    page.get_by_text("Play", exact=True).locator("visible=true").first.click()
    page.locator(".sheet[data-mode=play]").wait_for()


# A picture is one or more scenes. A scene is given a page for each of its screens.
PICTURES = {
    "live": [(playing_live, LAPTOP, PHONE, PHONE)],
    "phone": [(scene, PHONE) for scene in (creating, fighting, weighing_odds, rolling_a_pool)],
    "desktop": [(fighting, WIDE)],
    "creation": [(picking, WIDE)],
    "editor": [(making, WIDE)],
}


def take(browser, url, scene, *screens):
    with ExitStack() as stack:
        pages = []
        for seed, screen in enumerate(screens, 7):
            context = browser.new_context(base_url=url, reduced_motion="reduce", **screen)
            stack.enter_context(context).add_init_script(SEEDED.replace("SEED", str(seed)))
            pages.append(context.new_page())
        scene(*pages)
        return [screenshot(page) for page in pages]


def screenshot(page):
    page.mouse.move(0, 0)
    page.evaluate("document.activeElement.blur()")
    expect(page.locator(".sheet[data-pending]")).to_have_count(0)
    page.get_by_text("offline ready").wait_for(state="attached")
    return page.screenshot()


def side_by_side(browser, shots):
    images = "".join(f'<img src="data:image/png;base64,{b64encode(s).decode()}">' for s in shots)
    with browser.new_context(viewport={"width": 2400, "height": 1000}) as context:
        page = context.new_page()
        page.set_content(f"{SIDE_BY_SIDE}<div>{images}</div>")
        return page.locator("div").screenshot(omit_background=True)


def save_small(picture, path):
    """A palette of 256 colors takes a third of the bytes."""
    image = Image.open(BytesIO(picture)).convert("RGBA")
    small = image.convert("RGB").quantize(CLEAR, Image.Quantize.MAXCOVERAGE, kmeans=1)
    small.putpalette(bytes(small.getpalette()).ljust(3 * 256, b"\xff"))
    small.paste(CLEAR, mask=image.getchannel("A").point(lambda alpha: 255 * (alpha < 128)))
    small.save(path, optimize=True, transparency=CLEAR)


def main(names):
    if set(names) - set(PICTURES):
        sys.exit(f"The pictures are: {' '.join(PICTURES)}")
    expect.set_options(timeout=60_000)
    server = SiteServer(build_site(), "127.0.0.1", 0)
    with sync_playwright() as playwright, running(server) as url, Host(server, url).relay:
        path = find_chromium(playwright)
        browser = playwright.chromium.launch(
            executable_path=path, args=lean_arguments(playwright, path)
        )
        for name in names or PICTURES:
            shots = [shot for scene in PICTURES[name] for shot in take(browser, url, *scene)]
            picture = side_by_side(browser, shots) if shots[1:] else shots[0]
            save_small(picture, FOLDER / f"{name}.png")
            print(f"Wrote docs/pictures/{name}.png")


if __name__ == "__main__":
    main(sys.argv[1:])
