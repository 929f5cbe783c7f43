from pyrules.make import edits
from pyrules.make.locating import line_of
from pyrules.make.renaming import change_id
from pyrules.make.source import Source
from tests.make.drafts import TEXT, shipped

CSV = "Name;Weight;Requires\nIron pot;3;level > 1\nLamp;1;\n"
POT = ("tables", "gear", "catalog", "iron_pot")


def draft():
    return Source({"game.toml": TEXT, "gear.csv": CSV})


def catalog(source, table="gear"):
    return source.game.spec["tables"][table]["catalog"]


def test_a_form_changes_an_entry_in_its_own_file():
    source = edits.set_text(draft(), (*POT, "weight"), "4").source
    source = edits.add(source, (*POT, "grants"), "guard +1").source
    source = edits.remove(source, (*POT[:3], "lamp")).source
    assert source.files == {
        "game.toml": TEXT,
        "gear.csv": "\ufeffid,name,weight,requires,grants\n"
        "iron_pot,Iron pot,4,level > 1,guard +1\n",
    }
    assert line_of(source, (*POT, "weight")) == ("gear.csv", 2)


def test_a_rename_reaches_columns_formulas_entries_and_the_file_s_name():
    source = change_id(draft(), ("tables", "gear", "inputs", "weight"), "mass")
    source = change_id(source, POT, "cauldron")
    source = change_id(source, ("tables", "gear"), "kit")
    assert list(source.files) == ["game.toml", "kit.csv"]
    assert catalog(source, "kit")["cauldron"]["mass"] == "3"


def test_a_file_that_a_rename_does_not_concern_stays_as_it_was_typed():
    assert change_id(draft(), ("rules", "guard"), "parry").files["gear.csv"] == CSV


def test_pasted_cells_join_the_catalog_and_change_their_namesakes():
    cells = "Name\tSlot\nEmber\tspark\nSoot\tflame\n"
    source = edits.paste(shipped()["classes"], "spells", cells).source
    catalog = source.game.tables["spells"].catalog
    assert (len(catalog), catalog["ember"].values["slot"]) == (9, "spark")
    assert edits.paste(source, "weapons", "name\nMaul").source.files == source.files


def test_a_csv_file_goes_with_its_table_or_by_itself_and_loses_a_removed_column():
    source = shipped()["classes"]
    assert list(edits.remove(source, ("tables", "spells")).source.files) == ["game.toml"]
    assert list(edits.remove_file(source, "spells.csv").source.files) == ["game.toml"]
    fewer = edits.remove(source, ("tables", "spells", "rules", "effect")).source
    assert "effect" not in fewer.game.spec["tables"]["spells"]["catalog"]["ember"]


def test_a_spreadsheet_that_goes_by_labels_outlives_them():
    game = 'format = 3\nid = "a"\ntitle = "A"\ninputs.hp.label = "Max Health"\n'
    game += '[tables.gear]\ninputs.cost.label = "Price"\n'
    source = Source({"game.toml": game, "gear.csv": "Name,Price,Grants\nAxe,2,Max Health +5\n"})
    for key in (("inputs", "hp"), ("tables", "gear", "inputs", "cost")):
        for label in ("Another", ""):
            spec = edits.set_text(source, (*key, "label"), label).source.game.spec
            axe = spec["tables"]["gear"]["catalog"]["axe"]
            assert (axe["cost"], axe["grants"]) == ("2", ["hp +5"])
