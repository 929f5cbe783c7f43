"""Three-way merges: the table of cases, and what holds for any two runs of play."""

import random
from contextlib import suppress

import pytest

from pyrules import PyrulesError, Sheet, encounter
from pyrules.campaign import membership
from pyrules.files import merge, relation
from pyrules.files.merging.documents import plan_campaign, plan_character, plan_party
from pyrules.files.merging.text import merge_text
from pyrules.game import registry
from pyrules.sheet.changes import ABSENT, put
from pyrules.sheet.examples import sample

PACKS = {
    "format": 3,
    "id": "packs",
    "title": "Packs",
    "inputs": {
        "gold": {},
        "grit": {},
        "motto": {"type": "text"},
        "held": {"table": "gear", "none": "Nothing"},
    },
    "tables": {
        "gear": {"inputs": {"weight": {}, "worth": {}}, "rows": {"knife": {"weight": 1}}},
    },
}
BASE = {
    "format": 3,
    "game": "packs",
    "game_file": PACKS,
    "name": "Ann",
    "notes": "Met the miller at dawn.\nOwes the ferryman two coins.",
    "values": {"gold": 10, "grit": 5, "gear": {"lamp": {"name": "Lamp", "weight": 2}}},
}


def edited(data, **changes):
    """`values__gold=3` sets `data["values"]["gold"]`."""
    for keys, value in changes.items():
        data = put(data, keys.split("__"), value)
    return data


def test_changes_to_different_values_both_survive():
    data, conflicts = merge(BASE, edited(BASE, values__gold=30), edited(BASE, values__grit=1))
    assert (data["values"]["gold"], data["values"]["grit"], conflicts) == (30, 1, [])


def test_one_hit_that_both_noted_counts_once():
    hit = edited(BASE, values__grit=2)
    data, conflicts = merge(BASE, hit, edited(hit, name="Anna"))
    assert (data["values"]["grit"], data["name"], conflicts) == (2, "Anna", [])


def test_a_value_that_both_changed_conflicts_alone_and_holds_mine():
    theirs = edited(BASE, values__gold=7, values__grit=1)
    data, conflicts = merge(BASE, edited(BASE, values__gold=30), theirs)
    assert (data["values"]["gold"], data["values"]["grit"], conflicts) == (30, 1, ["gold"])


def test_without_a_shared_version_every_difference_conflicts():
    theirs = edited(BASE, values__gold=7, notes="", values__gear__rope={"name": "Rope"})
    data, conflicts = merge(None, BASE, theirs)
    assert sorted(conflicts) == ["gear.rope", "gold", "notes"]
    assert data == Sheet(BASE).character


def test_a_row_that_one_changed_and_the_other_removed_conflicts():
    changed = edited(BASE, values__gear__lamp__weight=3)
    removed = edited(BASE, values__gear__lamp=ABSENT)
    assert merge(BASE, changed, removed) == (Sheet(changed).character, ["gear.lamp"])
    assert merge(BASE, removed, changed) == (Sheet(removed).character, ["gear.lamp"])


def test_two_rows_added_under_one_name_both_stay_with_what_refers_to_them():
    mine = edited(BASE, values__gear__rope={"name": "Rope", "weight": 1})
    theirs = edited(
        BASE,
        values__gear__rope={"name": "Rope", "weight": 9},
        values__held="rope",
        modifiers__wet={"label": "Wet", "to": "gear.rope.weight", "add": 2},
    )
    data, conflicts = merge(BASE, mine, theirs)
    sheet = Sheet(data)
    [moved] = data["values"]["gear"].keys() - {"lamp", "rope"}
    assert (sheet["gear.rope.weight"], sheet[f"gear.{moved}.weight"], conflicts) == (1, 11, [])
    assert data["values"]["held"] == moved
    assert merge(BASE, theirs, mine).data == data

    # Both go on with that rope, and its owner is unaware that it has another id now.
    priced = edited(theirs, values__gear__rope__worth=4)
    renamed = put(data, ["values", "gear", moved, "name"], "Cable")
    for later, conflicts in (merge(theirs, priced, renamed), merge(theirs, renamed, priced)):
        gear = later["values"]["gear"]
        assert (gear[moved], conflicts) == ({"name": "Cable", "weight": 9, "worth": 4}, [])
        assert gear["rope"] == {"name": "Rope", "weight": 1}


def test_the_same_row_added_twice_is_one():
    both = edited(BASE, values__gear__rope={"name": "Rope"})
    assert list(merge(BASE, both, edited(both, name="Bo")).data["values"]["gear"]) == [
        "lamp",
        "rope",
    ]


def test_a_row_that_the_game_supplies_is_merged_by_column():
    mine = edited(BASE, values__gear__knife={"weight": 4})
    data, conflicts = merge(BASE, mine, edited(BASE, values__gear__knife={"worth": 6}))
    assert (data["values"]["gear"]["knife"], conflicts) == ({"weight": 4, "worth": 6}, [])


def test_a_new_reference_to_a_removed_row_is_one_question_and_nothing_dangles():
    removed = edited(BASE, values__gear__lamp=ABSENT)
    holding = edited(BASE, values__held="lamp", values__gold=1)
    plan = plan_character(BASE, removed, holding)
    assert [sorted(clash.paths) for clash in plan.clashes] == [["gear.lamp", "held"]]
    assert plan.result() == Sheet(edited(removed, values__gold=1)).character
    assert plan.result({0: "theirs"}) == Sheet(holding).character


def test_values_follow_the_renames_of_a_version_that_only_one_side_took():
    inputs = {"coins" if name == "gold" else name: each for name, each in PACKS["inputs"].items()}
    newer = PACKS | {"version": "2", "inputs": inputs, "renames": {"gold": "coins"}}
    base = Sheet(BASE).character
    data, conflicts = merge(base, edited(base, values__gold=30), edited(base, game_file=newer))
    assert (Sheet(data)["coins"], conflicts) == (30, [])


def test_the_result_descends_from_both():
    mine = edited(BASE, values__gold=1, lineage={"a": 2})
    theirs = edited(BASE, values__grit=1, lineage={"a": 1, "b": 1})
    data = merge(BASE, mine, theirs).data
    assert relation(mine, data) == relation(theirs, data) == "newer"


def test_two_short_texts_that_both_began_conflict():
    mine, theirs = edited(BASE, values__motto="Onward"), edited(BASE, values__motto="Never")
    assert merge(BASE, mine, theirs) == (Sheet(mine).character, ["motto"])


@pytest.mark.parametrize(
    ("base", "mine", "theirs", "text", "clashed"),
    [
        (
            "a red fox ran off",
            "a grey fox ran off",
            "a red fox ran home",
            "a grey fox ran home",
            False,
        ),
        ("Day one.", "Day one.\nAnn", "Day one.\nBob", "Day one.\nAnn\nBob", False),
        ("Hello", "Hellos", "Hello\nMore", "Hellos\nMore", False),
        ("one two three", "two three", "one two three four", "two three four", False),
        ("", "Mine", "Theirs", "Mine\nTheirs", False),
        ("owes 2 coins", "owes 3 coins", "owes 5 coins", "owes 5 / 3 coins", True),
        ("A. Owes ten. B", "A. B", "A. Owes six. B", "A. Owes six. B", True),
        ("🐉 épée", "🐉🐉 épée", "🐉 épées", "🐉🐉 épées", False),
    ],
)
def test_texts_are_merged_by_their_words(base, mine, theirs, text, clashed):
    assert merge_text(base, mine, theirs) == (text, clashed)


def test_no_word_that_either_side_wrote_is_lost():
    for seed in range(300):
        rng = random.Random(seed)
        base = [f"w{number}" for number in range(rng.randrange(8))]
        sides = [list(base), list(base)]
        for name, words in zip("mt", sides, strict=True):
            for number in range(rng.randrange(4)):
                at = rng.randint(0, len(words))
                words[at : at + rng.randrange(2)] = rng.choice([[], [f"{name}{number}"]])
        mine, theirs = sides
        merged = merge_text(*map(" ".join, (base, mine, theirs)))
        written = {*mine, *theirs} - set(base)
        assert written | (set(mine) & set(theirs)) <= set(merged.text.split()), seed
        other_way = merge_text(*map(" ".join, (base, theirs, mine)))
        assert merged == other_way or (merged.clashed and other_way.clashed), seed


def test_campaigns_merge_by_ruling_and_house_rule():
    base = {"format": 3, "kind": "campaign", "game": "essence-energy", "id": "c", "name": "Road"}

    def rule(formula):
        return {"label": "Wrestlers", "overlay": {"rules": {"grapple": {"formula": formula}}}}

    mine = base | {"rulings": {"halves": "up"}, "house_rules": {"rules.grapple": rule("might")}}
    theirs = base | {"name": "Salt Road", "house_rules": {"rules.grapple": rule("agility")}}
    data, conflicts = merge(base, mine, theirs)
    assert conflicts == ["house_rules.rules.grapple"]
    assert (data["name"], data["rulings"]) == ("Salt Road", {"halves": "up"})
    assert data["house_rules"] == mine["house_rules"]


def test_a_gms_notes_and_creatures_merge_between_their_own_devices():
    head = {"format": 3, "kind": "campaign", "game": "essence-energy", "id": "c", "name": "Road"}
    base, mine, theirs = (
        head | {"gm_only": {"notes": notes, "creatures": {id: {"name": id} for id in ids}}}
        for notes, ids in (("A mill.", []), ("A burnt mill.", ["wolf"]), ("A mill. Fog.", ["rat"]))
    )
    data, conflicts = merge(base, mine, theirs)
    assert (data["gm_only"]["notes"], conflicts) == ("A burnt mill. Fog.", [])
    assert data["gm_only"]["creatures"].keys() == {"wolf", "rat"}


def party_of(*ids):
    members = {id: {"source": "creature", "character": Sheet(BASE).character} for id in ids}
    return encounter.new_party() | {"members": members, "order": list(ids)}


def test_screens_merge_their_members_and_each_members_values():
    base = party_of("a", "b")
    mine = edited(party_of("a", "m", "b"), members__a__character__values__grit=1)
    theirs = edited(party_of("a", "t"), members__a__character__values__gold=2)
    data, conflicts = merge(base, mine, theirs)
    values = data["members"]["a"]["character"]["values"]
    assert (data["order"], values["grit"], values["gold"], conflicts) == (["a", "m", "t"], 1, 2, [])


def test_a_members_initiative_and_values_change_together():
    base = party_of("a")
    theirs = edited(base, members__a__initiative=7, members__a__character__values__gold=2)
    assert merge(base, base, theirs) == merge(base, theirs, base) == (theirs, [])


def test_rows_that_are_too_many_together_are_one_conflict():
    def loaded(stem):
        rows = {f"{stem}{number}": {"name": stem} for number in range(300)}
        return Sheet(edited(BASE, values__gear=rows)).character

    plan = plan_character(BASE, loaded("axe"), loaded("oar"))
    assert len(plan.clashes) == 1
    assert loaded("axe")["values"]["gear"].keys() <= plan.result()["values"]["gear"].keys()


def test_a_fight_that_both_played_on_is_not_mixed():
    base = party_of("a", "b") | {"round": 1, "turn": "a"}
    mine, theirs = base | {"turn": "b", "acted": ["a"]}, base | {"round": 2}
    data, conflicts = merge(base, mine, theirs)
    assert (data, sorted(conflicts)) == (mine, ["acted", "round", "turn"])


def played(sheet, rng):
    """The character after a few random edits, drawn from so few that two runs often meet."""
    for _ in range(rng.randrange(7)):
        checked = sheet.evaluation.checked
        table = rng.choice(sorted(sheet.game.tables)[:3])
        row = rng.choice([*checked.rows[table][-2:], None])
        path = rng.choice([path for path in sheet if row is None or path.startswith(row)][:6])
        pointer = rng.choice(
            [cell.key for cell in sheet.game.cells.values() if cell.type.table] or [path]
        )
        actions = [
            {"do": "set", "path": path, "value": rng.randrange(4)},
            {"do": "set", "path": pointer, "value": row and row.id},
            {
                "do": "set",
                "path": "notes",
                "value": f"{rng.randrange(3)} {sheet.character.get('notes')}",
            },
            {"do": "add_row", "table": table, "name": rng.choice(["Rope", "Oar"])},
            {"do": "remove_row", "table": table, "row": row and row.id},
            {"do": "move_row", "table": table, "row": row and row.id, "to": 0},
            {"do": "modifier", "id": "luck", "modifier": {"label": "Luck", "to": path, "add": 1}},
        ]
        with suppress(PyrulesError):
            sheet = sheet.apply(rng.choice(actions)).sheet
    return sheet.character


def check_merge_laws(base, mine, theirs, plan_of, seed):
    """Asserts what holds for every kind of document, and returns whether the sides clashed."""
    assert merge(base, mine, mine) == merge(None, mine, mine) == (mine, [])
    for data, conflicts in (merge(base, base, theirs), merge(base, theirs, base)):
        assert (relation(data, theirs), conflicts) == ("same", []), seed

    one, other = merge(base, mine, theirs), merge(base, theirs, mine)
    assert sorted(one.conflicts) == sorted(other.conflicts), seed
    plan = plan_of(base, mine, theirs)
    yielding = plan.result(dict.fromkeys(range(len(plan.clashes)), "theirs"))
    assert relation(yielding, other.data) == "same", seed
    return bool(one.conflicts)


@pytest.mark.parametrize("game", ["packs", *registry.shipped_ids()])
def test_what_holds_for_any_two_runs_of_play(game):
    if game == "packs":
        start, runs = Sheet(BASE), 150
    else:
        loaded = registry.load_game(game)
        start, runs = sample(loaded, next(iter(loaded.spec["samples"]))), 8
    base, conflicted = start.character, 0
    for seed in range(runs):
        rng = random.Random(seed)
        mine, theirs = played(start, rng), played(start, rng)
        conflicted += check_merge_laws(base, mine, theirs, plan_character, seed)

        for shared in (base, None):
            plan = plan_character(shared, mine, theirs)
            answers = {
                at: rng.choice(["mine", "theirs", "both"]) for at in range(len(plan.clashes))
            }
            assert Sheet(plan.result(answers)).game is start.game
    assert conflicted or game != "packs"


def revised_campaign(campaign, rng):
    for _ in range(rng.randrange(5)):
        name = rng.choice(["luck", "nerve"])
        formula = rng.choice(["gold", "grit + 1", "luck + 1", "nerve + 1"])
        rule = {"label": name, "overlay": {"rules": {name: {"formula": formula}}}}
        keys, value = rng.choice(
            [
                (["name"], rng.choice(["Salt Road", "Bog"])),
                (["gm_only", "notes"], rng.choice(["A burnt mill.", "A mill. Fog."])),
                (["house_rules", f"rules.{name}"], rule),
                (["house_rules", f"rules.{name}"], ABSENT),
            ]
        )
        with suppress(PyrulesError):
            changed = membership.checked(put(campaign, keys, value))
            Sheet(membership.joined(BASE, changed))
            campaign = changed
    return campaign


def played_party(party, rng):
    for _ in range(rng.randrange(6)):
        id = rng.choice([*party["members"]] or ["a"])
        edit = {"do": "set", "path": rng.choice(["gold", "grit"]), "value": rng.randrange(3)}
        actions = [
            {"do": "rename", "name": rng.choice(["Friday", "Monday"])},
            {"do": "initiative", "id": id, "total": str(rng.randrange(3))},
            {"do": "remove", "ids": [id]},
            {"do": "copy_creature", "id": id},
            {"do": "together", "ids": [id], "action": edit},
            {"do": "start_fight"},
            {"do": "next_turn"},
        ]
        with suppress(PyrulesError):
            party = encounter.act(party, rng.choice(actions), {}, str(rng.random())).party
    return party


@pytest.mark.parametrize("kind", ["campaign", "party"])
def test_what_holds_for_any_two_campaigns_or_screens(kind):
    head = {"format": 3, "kind": "campaign", "game": "packs", "game_file": PACKS, "id": "c"}
    luck = {"label": "luck", "overlay": {"rules": {"luck": {"formula": "3"}}}}
    campaign = head | {"name": "Road", "house_rules": {"rules.luck": luck}}
    base, play, plan_of, open_it = {
        "campaign": (
            membership.checked(campaign | {"gm_only": {"notes": "A mill."}}),
            revised_campaign,
            plan_campaign,
            lambda data: Sheet(membership.joined(BASE, data)),
        ),
        "party": (party_of("a", "b", "c"), played_party, plan_party, encounter.checked),
    }[kind]
    conflicted = 0
    for seed in range(150):
        rng = random.Random(seed)
        mine, theirs = play(base, rng), play(base, rng)
        conflicted += check_merge_laws(base, mine, theirs, plan_of, seed)

        for shared in (base, None):
            plan = plan_of(shared, mine, theirs)
            sides = [rng.choice(["mine", "theirs"]) for _ in plan.clashes]
            open_it(plan.result(dict(enumerate(sides))))
    assert conflicted
