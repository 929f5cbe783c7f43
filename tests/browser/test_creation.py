"""Guided creation on a phone, from the home page to Play, with the taps counted."""

import re

from playwright.sync_api import expect

from tests.browser.access import barriers, layout_faults
from tests.browser.keeping import hold_python, wait_until_done
from tests.browser.sheets import at, button, dialog, last_step, move, opened
from tests.browser.waiting import DOUBLE_TAP_MS, timers_held


class Player:
    """Counts a tap for each button, and for each field that is typed in."""

    def __init__(self, page, game):
        self.page, self.taps = opened(page, "#/"), 0
        self.tap(page.get_by_role("link", name=f"New character for {game}"))

    def tap(self, control):
        self.taps += 1
        control.click()

    def press(self, name):
        self.tap(button(self.page, name))

    def pick(self, name):
        option = self.page.locator(".option", has=self.page.get_by_text(name, exact=True))
        self.tap(option)
        expect(option.locator(":scope[aria-pressed=true], :checked")).to_be_visible()

    def type(self, **entries):
        for path, text in entries.items():
            self.taps += 1
            at(self.page, path).fill(str(text))
            at(self.page, path).blur()

    def sees(self, title):
        expect(self.page.get_by_role("heading", level=1)).to_have_text(title)

    def next(self, title):
        assert layout_faults(self.page) == []
        self.tap(self.page.get_by_role("link", name="Next"))
        self.sees(title)

    def is_told(self, words):
        expect(self.page.locator(".create-tally")).to_contain_text(words)


def test_an_adventurer_is_made_in_the_books_ten_steps(phone):
    player = Player(phone, "Essence & Energy")
    player.press("Use my own dice")
    phone.get_by_label("Roll 1d4 11 times").fill("4 4 3 3 2 2 2 1 1 1 1")
    player.tap(button(dialog(phone), "Use these"))
    for path, value in (("might", "4"), ("vitality", "4"), ("fighting", "3")):
        player.tap(button(at(phone, path), value))
    player.is_told("To place: 3 2 2 2 1 1 1 1")
    expect(at(phone, "carry_capacity")).to_have_text("200")

    # The roll and its places outlast a reload, show before Python is up, and undo.
    expect(phone.locator(".create-bar")).to_contain_text("saved")
    wait_until_done(phone)
    release = hold_python(phone)
    phone.reload()
    player.is_told("To place: 3 2 2 2 1 1 1 1")
    release()
    button(phone, "Undo").click()
    player.is_told("To place: 3 3 2 2 2 1 1 1 1")
    assert barriers(phone) == []
    player.press("Choose for me")
    player.is_told("All placed")

    player.next("Sub-species and mutations")
    player.pick("Karak")
    # The keyboard's focus outlives a button that goes away.
    button(phone, "Show the others").press("Enter")
    expect(phone.locator(".option").first).to_be_focused()
    player.type(health_multiplier=5, base_movement=25, mental_multiplier=4)
    # In Safari a tap leaves the cursor in its field, whose entry still comes first.
    at(phone, "health_multiplier").fill("6")
    phone.locator(".option", has_text="Built Tough").dispatch_event("click")
    expect(last_step(phone)).to_contain_text("Built Tough")
    for _ in range(2):
        button(phone, "Undo").click()
    expect(last_step(phone)).to_contain_text("Undone: Health multiplier: 6")
    player.pick("Built Tough")
    player.pick("Water Hoarding")
    expect(at(phone, "health_max")).to_have_text("24")
    assert barriers(phone) == []

    player.next("Culture and masteries")
    phone.go_back()
    player.sees("Sub-species and mutations")
    phone.go_forward()
    for name in ("Atsui", "Athlete", "Ambidextrous"):
        player.pick(name)

    player.next("Traits")
    player.pick("Black Widow")
    # A second tap doesn't take a pick back.
    with timers_held(phone, DOUBLE_TAP_MS):
        player.pick("Brawler")
        expect(phone.locator(".tap-cover")).to_be_attached()
    player.is_told("All spent")

    player.next("Skills")
    for name in ("One-Handed", "Dodge", "Shield", "Fire", "Athletics", "Hide", "Smith"):
        player.pick(name)
    expect(phone.locator(".dock")).to_contain_text("4 are combat or channeling skills")
    assert barriers(phone) == []

    player.next("Energetics")
    player.next("Equipment")
    player.tap(move(phone, "starting_gold"))
    expect(last_step(phone)).to_contain_text(re.compile(r"\d+0 gold"))
    player.next("Mentality")
    player.tap(move(phone, "roll_mentality"))
    player.next("The last tidbits")
    player.type(guts=3, psyche=2, reaction=2, stamina=3)
    player.next("Your story so far")
    player.type(name="Dagna", notes="Left the mines in a hurry.")

    # What is over budget or left out is listed, and stops nobody.
    player.next("Dagna")
    expect(phone.locator(".create-page .findings li")).to_have_text(
        [
            re.compile(words)
            for words in ("Skills.*3 are allowed", "Equipment.*Weapons", "Mentality.*Quirks")
        ]
    )
    assert barriers(phone) == []
    player.tap(phone.get_by_role("link", name="Play"))
    expect(at(phone, "health")).to_contain_text("24")
    expect(at(phone, "movement")).to_contain_text("25 ft")
    assert player.taps == 44

    phone.get_by_role("link", name="Build").click()
    phone.get_by_text("2 steps unfinished, 1 warning").click()
    phone.get_by_role("link", name="5. Skills").click()
    player.sees("Skills")


def test_a_rolled_adventurer_is_asked_for_health_and_movement_in_play(phone):
    player = Player(phone, "Essence & Energy")
    player.press("Roll it all")
    expect(phone.locator(".create-page .findings")).to_contain_text("Health multiplier")
    player.tap(phone.get_by_role("link", name="Play"))
    assert player.taps == 3
    move(phone, "copy_from_book").click()
    dialog(phone).get_by_label("Health multiplier").fill("5")
    dialog(phone).get_by_label("Movement").fill("30")
    phone.keyboard.press("Enter")
    expect(at(phone, "movement")).to_contain_text("30 ft")
    expect(move(phone, "copy_from_book")).to_be_hidden()


def test_an_odd_talents_character_is_made_in_three_steps(phone):
    player = Player(phone, "Odd Talents")
    player.type(name="Pim", **{"attributes.speed.dice": 3})
    player.next("Talents")
    dice = {"athletics": 2, "acrobatics": 1, "endurance": 2, "strike": 1, "precision": 0}
    player.type(**{f"talents.{id}.dice": count for id, count in dice.items()})
    for id in ("endurance", "strike", "precision"):
        at(phone, f"talents.{id}.attribute").select_option("Speed")
        player.taps += 2
    player.next("Armor")
    at(phone, "armor").select_option("Heavy")
    player.taps += 2
    expect(at(phone, "talents.athletics.pool")).to_have_text("3D")
    expect(phone.get_by_role("table")).to_be_visible()
    player.next("Pim")
    expect(phone.get_by_text("Every step is done")).to_be_visible()
    player.tap(phone.get_by_role("link", name="Play"))
    expect(at(phone, "talents.strike.pool")).to_contain_text("4D")
    assert player.taps == 20
