"""Games that players import in the page."""

from playwright.sync_api import expect

from tests.browser.access import assert_accessible
from tests.browser.driving import wait_for_engine
from tests.browser.keeping import backup_of, download, go_home, import_file, listed
from tests.browser.sheets import at, button, dialog, go_to, move
from tests.game.making import HEAD, fate_text

FATE = fate_text()


def import_game(page, **texts):
    button(page, "Import").click()
    files = [
        {"name": f"{name}.toml", "mimeType": "", "buffer": text.encode()}
        for name, text in texts.items()
    ]
    page.locator("dialog input[type=file]").set_input_files(files)


def shelved(page):
    return page.locator("article.game", has=page.locator(".provenance"))


def play_juno(page):
    """Import Fate, and keep its sample with one more fate point."""
    page.goto("")
    import_game(page, game=FATE)
    button(page, "Done").click()
    shelved(page).get_by_role("link", name="Juno Marsh").click()
    move(page, "compel").click()
    expect(at(page, "fate_points")).to_contain_text("4")


def test_an_imported_game_is_played_and_travels_in_links_and_backups(page, new_page):
    play_juno(page)
    move(page, "take_hit").click()
    page.get_by_label("Shifts", exact=True).fill("2")
    dialog(page).get_by_label("Consequence").select_option("mild")
    dialog(page).locator("button[type=submit]").click()
    expect(at(page, "consequences.mild.aspect")).to_have_value("Hurt")
    go_to(page, "Share")
    friend = new_page()
    friend.goto(page.get_by_label("Link to this character").input_value())
    expect(at(friend, "fate_points")).to_contain_text("4")

    go_home(page)
    backup = download(page, "Back up everything")
    go_home(friend)
    import_file(friend, backup)
    button(friend, "Done").click()
    shelved(friend).get_by_role("link", name="Start from a blank sheet").click()
    expect(at(friend, "refresh")).to_contain_text("3")


def test_a_game_is_imported_and_played_offline(new_page, published_url, faults):
    page = new_page([published_url], base_url=published_url, service_workers="allow")
    page.goto("")
    expect(page.get_by_text("offline ready")).to_be_visible(timeout=60_000)
    page.goto("about:blank")  # A download that is under way would fail, and log that.
    page.context.set_offline(True)
    page.goto("")
    import_game(page, game=FATE)
    button(page, "Done").click()
    page.goto("#/new/fate-accelerated")
    at(page, "milestones").fill("2")
    expect(at(page, "refresh")).to_contain_text("5")
    faults[:] = [fault for fault in faults if "/fate-accelerated.json" not in fault]


def test_a_newer_version_is_previewed_and_changes_nothing_until_accepted(page):
    play_juno(page)
    go_home(page)
    newer = FATE.replace('version = "1"', 'version = "2"').replace(
        "3 + milestones", "5 + milestones"
    )
    newer = newer.replace('"trouble", ', "").replace("\ntrouble = ", "\n# ")
    import_game(page, game=newer)
    expect(page.get_by_role("row", name="Refresh 3 5")).to_be_visible()
    expect(dialog(page)).to_contain_text("Trouble: I owe money in every port")
    expect(shelved(page)).to_contain_text("version 1")
    assert_accessible(page, "Update the game")
    button(page, "Update the game and 1 character").click()
    expect(dialog(page)).to_contain_text("Updated to Fate Accelerated, version 2")
    button(page, "Done").click()
    button(page, "Move Fate Accelerated to the bin").click()
    expect(shelved(page)).to_have_count(0)
    listed(page).click()
    go_to(page, "Build")
    expect(at(page, "refresh")).to_contain_text("5")


def test_a_games_files_come_in_together_and_problems_name_file_and_line(page):
    page.goto("")
    head = 'format = 1\nid = "odd-talents"\ntitle = "Odd Talents"\n[inputs.luck]\n'
    import_game(page, game=head, more='\n[rules.twice]\nformula = "lukc * 2"')
    expect(dialog(page)).to_contain_text(
        "more.toml:3: rules.twice.formula: There is no value called"
    )
    button(page, "Done").click()
    import_game(page, game=head, more='[rules.twice]\nformula = "luck * 2"')
    expect(dialog(page)).to_contain_text(
        "game.toml:2: id: This site has a game called “odd-talents”"
    )
    expect(shelved(page)).to_have_count(0)


def test_a_character_or_backup_cannot_pass_its_game_off_as_a_shipped_one(page):
    fake = {"format": 1, "id": "odd-talents", "title": "Odd Talents", "inputs": {"luck": {}}}
    character = {"format": 1, "game": "odd-talents", "name": "Mimic", "game_file": fake}
    odd = fake | {"url": "javascript:alert(1)", "accent": 7, "samples": {"a": None}}
    record = {"kind": "game", "id": "odd-talents", "name": "Odd Talents", "data": fake}
    records = [record | {"id": "odd", "data": odd}, record]
    page.goto("")
    import_file(page, backup_of(character, records=records))
    expect(page.get_by_role("alert")).to_contain_text("url")
    button(page, "Done").click()
    expect(page.locator(".card-row")).to_contain_text("Odd Talents (imported)")
    expect(shelved(page)).to_contain_text("Imported")
    expect(page.locator('a[href^="javascript"]')).to_have_count(0)
    page.goto("#/new/odd-talents")
    expect(at(page, "armor")).to_be_visible()


def test_a_dropped_folder_is_one_game(page, tmp_path):
    (tmp_path / "game.toml").write_text('format = 1\nid = "two"\ntitle = "Two Files"')
    (tmp_path / "more.toml").write_text('[samples.pat]\nname = "Pat"\nvalues = {}')
    page.goto("")
    expect(button(page, "Import")).to_be_visible()
    wait_for_engine(page)
    session = page.context.new_cdp_session(page)
    data = {"items": [], "files": [str(tmp_path)], "dragOperationsMask": 1}
    for type in ("dragEnter", "dragOver", "drop"):
        session.send("Input.dispatchDragEvent", {"type": type, "x": 200, "y": 200, "data": data})
    expect(shelved(page)).to_contain_text("Pat")


def rules(*formulas):
    return HEAD + "".join(f'rules.r{n}.formula = "{text}"\n' for n, text in enumerate(formulas))


def test_input_that_overflows_the_browsers_stack_is_refused_and_python_lives_on(page):
    overlong = ["(" * 200 + "1" + ")" * 200, "-" * 499 + "1", "not " * 120 + "true"]
    leaning = ["1" + "+1" * 249, "1" + "**1" * 166, "a" + ".a" * 249, "a" + "()" * 249]
    killers = {
        "rules.r6.formula": rules(*overlong, *leaning),
        "A key can have 12 parts": HEAD + "a" + ".a" * 1500 + " = 1",
        "Brackets can nest 12 deep": HEAD + "a = " + "[{a=" * 2000,
    }
    page.goto("")
    wait_for_engine(page)
    workers = page.workers
    for message, text in killers.items():
        import_game(page, game=text)
        expect(dialog(page)).to_contain_text(message)
        button(page, "Done").click()
    import_file(page, b'{"values":' + b"[" * 100_000)
    expect(dialog(page)).to_contain_text("not valid JSON")
    assert page.workers == workers


def test_the_deepest_formulas_that_are_allowed_are_computed_and_explained(page):
    nested = ["max(1, " * 30 + f"1 + r{n + 1}" + ")" * 30 for n in range(200)]
    supposing = "given(a=1," * 11 + "f(" + "abs(" * 19 + "r0" + ")" * 31
    text = rules(*nested, "a" + "+1" * 60, supposing)
    deep = "abs(" * 30 + "x" + ")" * 30
    text += f'inputs.a = {{}}\nfunctions.f = {{ parameters = ["x"], formula = "{deep}" }}'
    page.goto("")
    import_game(page, game=text)
    button(page, "Done").click()
    workers = page.workers
    shelved(page).get_by_role("link", name="Start from a blank sheet").click()
    for path, total in {"r0": "260", "r200": "60", "r201": "261"}.items():
        expect(at(page, path)).to_have_text(total)
        at(page, path).click()
        expect(dialog(page).locator(".formula").first).to_be_visible()
        page.keyboard.press("Escape")
    assert page.workers == workers
