"""Embeds on a page of another origin."""

import gzip
import json
import re
import zlib
from base64 import urlsafe_b64encode
from pathlib import Path

import pytest
from playwright.sync_api import expect

import pyrules
from pyrules.files.packing import LONGEST, pack, unpack
from pyrules.view.embed.content import make_embed
from pyrules.view.embed.rulebook import rulebook_text
from pyrules.view.embed.snippets import script
from pyrules.view.embed.token import token
from tests.browser.access import barriers
from tests.browser.driving import static_host
from tests.browser.embedding import ADA, CAPACITY, assert_recomputes, from_dialog, snippet_of
from tests.browser.sheets import at, button, dialog, move, overflow
from tests.browser.waiting import wait_until
from tests.game.making import EXAMPLES
from tests.view.hostile import NAME, named

MARA = pyrules.sample("essence-energy", "mara")
BRANNOCH = pyrules.sample("odd-talents", "brannoch")
ROLLER = pyrules.Sheet.new(pyrules.load_game(EXAMPLES / "outcomes.toml"), name="Ash")
NARROW = {"viewport": {"width": 320, "height": 640}}
PYTHON = re.compile("/(python|pyodide)/")
FIXTURES = Path(__file__).parents[1] / "view/fixtures"
HEAD = """<!doctype html><html lang="en"><title>Wiki</title><meta charset="utf-8">
<link rel="icon" href="data:,">"""


@pytest.fixture
def wiki(new_page, tmp_path):
    """`wiki(html)` opens an article. The page's `asked` lists the addresses that it requests."""
    with static_host(tmp_path) as host:

        def read(article, **options):
            (tmp_path / "index.html").write_text(f"{HEAD}<main><h1>Wiki</h1>{article}", "utf-8")
            page = new_page(origins=[host], **options)
            page.asked = []
            page.context.on("request", lambda request: page.asked.append(request.url))
            page.goto(host)
            return page

        yield read


def forged(change, **options):
    content = json.loads(json.dumps(make_embed(ADA, options)[1]))
    change(content)
    return pack(content, LONGEST, 4_000_000)


@pytest.mark.parametrize("way", ["iframe", "script"])
def test_a_reader_who_only_reads_gets_no_python_and_under_75_kb(wiki, site_url, site_files, way):
    page = wiki(snippet_of(site_url, way, MARA, show="sheet"))
    scope = page.frame_locator("iframe") if way == "iframe" else page
    expect(at(scope, "health")).to_have_text("20")
    button(scope, "Build").click()
    expect(at(scope, "carry_capacity")).to_have_text("200")
    ours = {url.removeprefix(site_url).partition("#")[0] for url in page.asked if site_url in url}
    assert sum(len(gzip.compress(site_files[path])) for path in ours) < 75_000
    assert not page.workers
    assert page.evaluate("document.activeElement.localName") != "input"


def test_twenty_embeds_share_one_runtime_and_no_state(wiki, site_url):
    page = wiki(snippet_of(site_url, "script", **CAPACITY) * 20)
    embeds = page.locator("pyrules-sheet")
    expect(embeds.locator(".embed")).to_have_count(20)
    assert page.evaluate("[document.activeElement.localName, scrollY]") == ["body", 0]
    assert not any(map(PYTHON.search, page.asked))
    assert_recomputes(embeds.first, 175)
    assert_recomputes(embeds.last, 175)
    expect(at(embeds.nth(1), "carry_capacity")).to_have_text("175")
    assert len(page.workers) == 1
    assert page.evaluate("indexedDB.databases()") == []
    assert page.evaluate("document.documentElement.getAttributeNames()") == ["lang"]

    page.keyboard.press("Control+z")  # The host's key, not ours.
    button(embeds.first, "Start over").click()
    expect(at(embeds.first, "carry_capacity")).to_have_text("175")
    expect(at(embeds.last, "carry_capacity")).to_have_text("200")


def test_a_frame_plays_with_nothing_but_allow_scripts(wiki, site_url, faults):
    frame = snippet_of(site_url, "iframe", show="sheet", try_it=True)
    page = wiki(frame.replace("<iframe", '<iframe sandbox="allow-scripts"'), **NARROW)
    sheet = page.frame_locator("iframe")
    move(sheet, "take_hit").click()
    dialog(sheet).get_by_label("Damage").fill("4")
    page.keyboard.press("Enter")
    expect(at(sheet, "health")).to_have_text("5", timeout=60_000)

    faults.allow("allow-popups")  # The sandbox logs the tab that it blocks.
    link = sheet.get_by_role("link", name="Open in pyrules")
    link.click()
    address = sheet.get_by_label("Copy the address")
    expect(address).not_to_have_value(site_url + make_embed(ADA, {"show": "sheet"})[1]["link"])
    assert pyrules.open_sheet(address.input_value())["health"] == 5


def test_a_read_only_stat_block_explains_and_rolls_but_takes_no_edit(wiki, site_url):
    page = wiki(snippet_of(site_url, "script", MARA, show="card"))
    expect(at(page, "initiative_roll")).to_have_text("1d10+3")
    button(page, "Why, and odds: Initiative roll").click()
    dialog(page).get_by_role("button", name="Initiative 3").click(timeout=60_000)
    dialog(page).get_by_role("button", name=re.compile("^Reaction")).click()
    expect(dialog(page).get_by_role("heading", name="Reaction")).to_be_visible()
    expect(page.get_by_role("textbox")).to_have_count(0)
    page.keyboard.press("Escape")
    at(page, "weapons.sword.attack").click()
    assert 1 + 6 <= int(page.locator(".step-total").inner_text()) <= 10 + 6

    with page.context.expect_page() as opening:
        page.get_by_role("link", name="Open in pyrules").click()
    expect(opening.value.get_by_role("heading", name="Mara Thorne")).to_be_visible(timeout=60_000)


def test_calculators_and_rolls_follow_the_reader(wiki, site_url):
    page = wiki(
        snippet_of(site_url, "script", BRANNOCH, show="rule", path="endurance_grid")
        + snippet_of(site_url, "script", show="rule", path="potency")
        + snippet_of(site_url, "script", show="roll", path="2d6")
        + snippet_of(site_url, "script", ROLLER, show="roll", path="bands")
        + snippet_of(site_url, "script", ROLLER, show="roll", path="beast")
    )
    grid, doses, roll, bands, beast = (page.locator("pyrules-sheet").nth(n) for n in range(5))
    # 2d6+1 makes 10 or more in 10 ways of 36, and 7 to 9 in 16.
    chances = bands.get_by_role("list", name="Outcomes").get_by_role("listitem")
    expect(chances).to_contain_text(["5/18", "4/9", "5/18"])
    button(grid, "Raise Endurance Dice").click()  # From 5D to 6D, in heavy armor.
    expect(grid.locator("td[aria-current=true]")).to_have_text("0D", timeout=60_000)
    doses.get_by_label("Name of a new dose").fill("Redleaf")
    button(doses, "Add dose").click()
    doses.get_by_label("Redleaf Potency", exact=True).fill("7")
    expect(at(doses, "potency")).to_have_text("7")
    button(bands, "Roll").click()
    button(bands, re.compile("^Six")).click()  # The lower die becomes a 6.
    expect(bands.locator(".dock-last")).to_contain_text("Six")
    assert int(bands.locator(".step-total").inner_text()) >= 1 + 6 + 1
    button(beast, "Roll").click()
    expect(beast.locator(".dock-last")).to_contain_text(re.compile("wolf|boar|dragon"))
    button(roll, "Odds").click()
    dialog(page).get_by_label("Target").fill("8")
    expect(dialog(page)).to_contain_text("5/12")


@pytest.mark.parametrize("host", ["grown frame", "tall frame", "scrolling box"])
def test_the_answer_to_a_tap_opens_in_view(wiki, site_url, host):
    way = "script" if host == "scrolling box" else "iframe"
    sheet = snippet_of(site_url, way, MARA, show="sheet", try_it=True)
    article = {
        "grown frame": sheet + script(site_url),
        "tall frame": sheet,
        "scrolling box": f'<div style="overflow-x: auto">{sheet}</div>',
    }
    page = wiki(article[host], viewport={"width": 360, "height": 560})
    scope = page.frame_locator("iframe") if way == "iframe" else page
    if host == "scrolling box":
        move(scope, "defend").click()
        expect(scope.locator(".step-total")).to_be_in_viewport(ratio=1, timeout=60_000)
    else:
        page.context.route("**/pyodide/**", lambda route: None)  # A prompt needs no Python.
    for _ in range(2):  # The second time, the dialog's code is there already.
        move(scope, "take_hit").click()
        expect(dialog(scope)).to_be_in_viewport(ratio=0.99)
        expect(move(scope, "take_hit")).to_be_in_viewport()
        page.keyboard.press("Escape")
        page.evaluate("scrollBy(0, 60)")


def test_the_script_sizes_frames_to_their_content(wiki, site_url):
    page = wiki(snippet_of(site_url, "iframe", **CAPACITY) + script(site_url))
    embed = page.frame_locator("iframe").locator(".embed")
    expect(at(embed, "carry_capacity")).to_have_text("175")

    def fits():
        height = embed.evaluate("embed => Math.ceil(embed.getBoundingClientRect().height)")
        frame = page.locator("iframe").evaluate("frame => getComputedStyle(frame).height")
        return frame == f"{height}px"

    wait_until(fits, "the frame is as high as its content")
    # The frame is audited alone here, and the first heading is the article's to give.
    assert [each for each in barriers(page.frames[1]) if "heading-one" not in each] == []


def test_with_no_script_a_frame_is_tall_enough_for_a_phone(wiki, site_url):
    brannoch = pyrules.sample("odd-talents", "brannoch")
    card = snippet_of(site_url, "iframe", MARA, show="card")
    grid = snippet_of(site_url, "iframe", brannoch, show="rule", path="endurance_grid")
    page = wiki(card + grid, viewport={"width": 360, "height": 1400})
    for frame in page.locator("iframe").all():
        link = frame.content_frame.get_by_role("link", name="Open in pyrules")
        expect(link).to_be_in_viewport(ratio=1)


def test_a_frame_far_down_the_page_is_whole_before_anyone_scrolls_to_it(wiki, site_url):
    page = wiki('<div style="height: 150vh"></div>' + snippet_of(site_url, "iframe", show="sheet"))
    expect(page.frame_locator("iframe").locator("[data-path=thievery]")).to_be_attached()


def test_styles_leak_neither_way_and_the_theme_is_the_hosts(wiki, site_url):
    article = snippet_of(site_url, "script", show="card") + '<p class="button">Host</p>'
    plain = wiki(article, color_scheme="dark")
    styled = wiki(
        "<style>html { font-size: 10px } * { letter-spacing: 5px; text-transform: uppercase }"
        f"button, .value {{ display: none }} .night {{ color: #eee }}</style>{article}"
    )
    assert (
        at(plain, "health").bounding_box()["width"] == at(styled, "health").bounding_box()["width"]
    )
    expect(plain.locator("main > .button")).to_have_css("display", "block")
    expect(plain.locator(".embed")).to_have_css("color-scheme", "light")
    styled.evaluate("document.body.className = 'night'")
    expect(styled.locator(".embed")).to_have_css("color-scheme", "dark")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_each_embed_fits_320_pixels_and_passes_axe(wiki, site_url, scheme):
    kinds = [{"show": "card"}, {"show": "sheet"}, {"show": "rule", "path": "alcohol"}]
    kinds += [{"show": "roll", "path": "defense"}, {"show": "rule", "path": "overloaded"}]
    article = "".join(snippet_of(site_url, "script", MARA, **kind) for kind in kinds)
    page = wiki(f"<style>html {{ color-scheme: {scheme} }}</style>{article}", **NARROW)
    expect(page.locator(".embed")).to_have_count(5)
    expect(page.locator("[data-show=sheet] .masthead-name")).to_be_visible()
    expect(page.locator(".calculator-result").last).to_have_text("Overloadedno")
    assert overflow(page)[0] <= 0
    assert barriers(page) == []


def test_with_scripts_off_the_static_table_stays(wiki, site_url):
    page = wiki(
        snippet_of(site_url, "script", named(NAME), show="sheet"), java_script_enabled=False
    )
    expect(page.get_by_role("cell", name=NAME)).to_be_visible()
    expect(page.get_by_role("link", name="Open in pyrules")).to_be_visible()


def test_a_broken_or_forged_snippet_shows_its_cause_over_the_static_text(wiki, site_url):
    def with_game(**changes):
        return forged(lambda content: content["drawn"]["game"].update(changes), show="sheet")

    causes = {
        "": "is empty",
        forged(lambda _: None, show="card")[:300]: "cut short",
        "not a token!": "cut short",
        "9" + forged(lambda _: None, show="card")[1:]: "newer release",
        forged(lambda _: None, show="card").swapcase(): "altered",
        urlsafe_b64encode(zlib.compress(b" " * 50_000_000)).decode(): "larger than the limit",
        forged(lambda content: content.update(format=99), show="card"): "newer release",
        forged(lambda content: content.update(link="javascript:x"), show="card"): "altered",
        with_game(url="javascript:x"): "altered",
        with_game(url=["javascript:x"]): "altered",
        with_game(accent="url(x)"): "altered",
    }
    elements = (
        f'<pyrules-sheet data-pyrules="{each}"><i>Static</i></pyrules-sheet>' for each in causes
    )
    page = wiki("".join(elements) + script(site_url))
    expect(page.locator(".broken")).to_contain_text(list(causes.values()))
    expect(page.locator("i:visible")).to_have_count(len(causes))


def test_a_snippet_with_too_much_to_draw_becomes_a_link_and_keeps_its_static_text(wiki, site_url):
    def sections(content):
        content["drawn"]["game"]["layouts"]["play"] *= 200

    def rows_by_columns(content):
        columns = [{"kind": "cell", "name": "weight"}] * 300
        rows = {"kind": "rows", "table": "gear", "key": "k", "show": columns, "more": []}
        content["drawn"]["game"]["layouts"]["card"][0]["items"] = [rows]
        content["drawn"]["view"]["rows"]["gear"] = [{"id": "a", "name": "A"}]
        content["drawn"]["view"]["lists"]["k"] = [{"title": "", "rows": ["a"] * 300}]

    def knobs(content):
        content["drawn"]["calculator"]["inputs"] *= 10_000

    def bars(content):
        content["drawn"]["roll"]["odds"]["outcomes"] *= 3_000

    tokens = [
        forged(sections, show="sheet"),
        forged(rows_by_columns, show="card"),
        forged(knobs, **CAPACITY),
        forged(bars, show="roll", path="2d6"),
    ]
    hoarder = ADA.character | {"values": {"gear": {f"r{n}": {"name": "Rope"} for n in range(500)}}}
    page = wiki(
        "".join(f'<div data-pyrules="{each}"><i>Static</i></div>' for each in tokens)
        + snippet_of(site_url, "script", pyrules.Sheet(hoarder), show="sheet")
    )
    expect(page.locator(".linked")).to_contain_text(["too large to draw here"] * len(tokens))
    expect(page.get_by_text("Static", exact=True).locator("visible=true")).to_have_count(4)
    link = site_url + make_embed(ADA, {"show": "sheet"})[1]["link"]
    expect(page.locator(".linked a").first).to_have_attribute("href", link)
    button(page, "Build").click()
    expect(at(page, "gear.r499.weight")).to_be_attached()


def test_a_snippet_that_understates_its_character_is_stopped_at_the_first_tap(wiki, site_url):
    def swell(content):
        rows = {f"r{n}": {"name": "Stick"} for n in range(500)}
        content["character"]["values"] |= {"weapons": rows, "armors": rows}

    page = wiki(f'<div data-pyrules="{forged(swell, show="sheet")}"></div>{script(site_url)}')
    at(page, "health").click()
    expect(page.locator(".linked")).to_contain_text("too large to draw here", timeout=60_000)


def test_a_real_sheet_with_too_much_to_draw_links_to_the_whole_character(wiki, site_url):
    weapons = {f"w{n}": {"name": "Stick"} for n in range(500)}
    hoarder = pyrules.Sheet(ADA.character | {"values": {"weapons": weapons}})
    page = wiki(snippet_of(site_url, "script", hoarder, show="sheet"))
    link = page.locator(".linked a").get_attribute("href")
    assert len(pyrules.open_sheet(link).character["values"]["weapons"]) == 500


def test_snippets_of_format_1_read_at_once_and_then_play(wiki, site_url):
    def stored(name):
        text = (FIXTURES / f"format-1/{name}.txt").read_text("utf-8")
        text = f'<div data-pyrules="{text}"></div>' if name == "dice" else text
        return f'<div id="{name}">{text.replace("https://example.org/sheet/", site_url)}</div>'

    names = ("rule", "sheet", "card", "grid", "roll", "dice", "own-game")
    first = f'<div id="first" data-pyrules="{(FIXTURES / "embed-format-1.txt").read_text()}"></div>'
    page = wiki("".join(map(stored, names)) + first)
    _, sheet, card, grid, roll, dice, own = (page.locator(f"#{name}") for name in names)
    expect(at(page.frame_locator("iframe"), "carry_capacity")).to_have_text("120")  # Might × 30.
    expect(at(sheet, "health")).to_have_text("20")
    expect(at(card, "talents.strike.pool")).to_have_text("7D")
    expect(grid.locator("td[aria-current=true]")).to_have_text("1D")
    expect(roll.locator(".embed")).to_contain_text("mean 11.5")  # Of 1d10+6.
    expect(dice.locator(".embed")).to_contain_text("mean 8")  # Of 2d6+1.
    button(sheet, "Build").click()
    button(own, "Build").click()
    expect(at(own, "light")).to_have_text("30")
    assert not page.workers

    at(sheet, "might").fill("5")
    expect(at(sheet, "carry_capacity")).to_have_text("225")
    assert_recomputes(page.locator("#first"), 175)
    at(own, "wicks").fill("4")
    expect(at(own, "light")).to_have_text("40")
    button(grid, "Raise Endurance dice").click()  # As the snippet has it.
    expect(grid.locator("td[aria-current=true]")).to_have_text("0D")
    for embed, least, most in ((roll, 7, 16), (dice, 3, 13)):
        button(embed, "Roll").click()
        assert least <= int(embed.locator(".step-total").inner_text()) <= most
    expect(page.locator(".broken")).to_have_count(0)


def test_a_sheet_still_reads_after_the_sites_game_is_laid_out_anew(wiki, site_url):
    content = unpack(token(make_embed(MARA, {"show": "sheet"})[1]))
    content["character"] = MARA.character | {"game_version": "0"}
    lists = content["drawn"]["view"]["lists"]
    content["drawn"]["view"]["lists"] = dict(zip(list(lists)[1:], lists.values(), strict=False))
    del content["drawn"]["view"]["cells"]["movement"], content["drawn"]["view"]["rows"]["gear"]
    page = wiki(f'<div data-pyrules="{pack(content)}"></div>{script(site_url)}')
    expect(at(page, "weapons.sword.attack")).to_have_text("1d10+6")
    button(page, "Build").click()
    expect(at(page, "skills.one_handed.total")).to_have_text("6")


def test_a_snippet_with_unknown_views_is_worked_again(wiki, site_url):
    unknown = forged(lambda content: content.update(drawn={"other": 1}), **CAPACITY)
    page = wiki(f'<div data-pyrules="{unknown}"></div>{script(site_url)}')
    button(page, "Work them out again").click()
    assert_recomputes(page.locator("pyrules-sheet"), 175)


def test_what_the_dialog_gives_is_what_its_preview_showed(page, wiki):
    article = from_dialog(page, "iframe")
    assert barriers(page) == []
    expect(at(wiki(article).frame_locator("iframe"), "carry_capacity")).to_have_text("200")


def test_the_html_rulebook_has_live_calculators(wiki, site_url):
    page = wiki(rulebook_text(pyrules.load_game("odd-talents"), "html", site_url))
    page.get_by_text("Try it: Armor penalty").click()
    button(page.locator("details[open]"), "Heavy").click()
    expect(at(page, "armor_penalty")).to_have_text("3D", timeout=60_000)


def test_an_article_cannot_redirect_the_loader_by_naming_its_elements(wiki, site_url):
    decoys = '<img name="currentScript" src="data:,"><p id="pyrulesEarly"></p>'
    page = wiki(decoys + snippet_of(site_url, "script", **CAPACITY))
    assert_recomputes(page.locator("pyrules-sheet"), 175)
