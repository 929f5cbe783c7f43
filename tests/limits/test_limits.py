"""Every stated limit works right up to it, and work is counted in calls, not by a clock."""

import cProfile
import pstats

import pytest

from pyrules import Sheet
from pyrules.limits import MAX_NOTES
from pyrules.sheet.values import work
from pyrules.view.sheet import sheet_view
from tests.limits.asking import RefusedError, each, mara, own, rows
from tests.limits.edges import EDGES
from tests.limits.growth import JOBS


def calls(job):
    with cProfile.Profile() as profile:
        job()
    return pstats.Stats(profile).total_calls


@pytest.mark.parametrize(
    "name", [pytest.param(name, marks=[pytest.mark.slow] * e.slow) for name, e in EDGES.items()]
)
def test_a_limit_holds_right_up_to_it_and_no_further(name):
    edge = EDGES[name]
    edge.use(edge.limit)
    with pytest.raises(RefusedError):
        edge.use(edge.limit + 1)


def test_what_nests_to_its_limit_fits_the_stack_of_pyodide(pyodide):
    code = """
import sys
sys.path.insert(0, "/")
from tests.limits.edges import EDGES
for edge in EDGES.values():
    if edge.deep and not edge.slow:
        edge.use(edge.limit)
"""
    pyodide(code)


@pytest.mark.parametrize("name", JOBS)
def test_work_grows_no_faster_than_the_job(name):
    largest, prepare = JOBS[name]
    step = min(largest // 150, 20)
    prepare(step + 1)()  # Imports, and whatever else is done once.
    small, middle, large = (calls(prepare(step * times)) for times in (1, 4, 7))
    assert large - middle < 1.15 * (middle - small)


@pytest.mark.parametrize("name", ["a hit for everyone", "a ruling for a campaign"])
def test_each_member_brings_the_work_that_it_needs(name, monkeypatch):
    monkeypatch.setattr(work, "MAX_JOB_STEPS", 5_000)
    JOBS[name][1](4)()


def test_an_edit_reads_only_what_it_changes():
    def edit(count):
        sheet = Sheet(own({"t": rows(count, w=1)}, tables={"t": {"inputs": {"w": {}}}}))
        return calls(lambda: sheet.what_if(x=2))

    assert edit(500) < 1.5 * edit(5)


def test_tiles_with_costly_odds_share_a_sheets_allowance():
    def view(count):
        roll = {"formula": "dice(30, 6) + w", "like": "check"}
        table = {"inputs": {"w": {}}, "rules": {"go": roll}}
        sheet = Sheet(own({"t": each(count, lambda n: {"w": n})}, tables={"t": table}))
        return [bool(cell.get("chances")) for cell in sheet_view(sheet)["cells"].values()]

    assert sum(view(10)) == 11
    assert 11 < sum(view(500)) < 400


def test_one_unfit_house_rule_is_found_without_trying_each():
    def opening(count):
        rules = {f"r{n}": {"formula": "x" if n else "gone"} for n in range(count)}
        house_rules = {id: {"label": id, "overlay": {"rules": {id: rules[id]}}} for id in rules}
        campaign = {"id": "c", "name": "C", "house_rules": house_rules}
        return calls(lambda: Sheet(own() | {"game_version": "0", "campaign": campaign}))

    assert opening(200) < 12 * opening(20)


def test_what_overflows_the_notes_is_not_dropped_in_silence():
    values = each(60, "w" * 2_000)
    notes = Sheet(mara(game_version="0", notes="Mine", values=values)).character["notes"]
    assert (notes[:4], len(notes)) == ("Mine", MAX_NOTES)
    assert "More was set aside than notes can hold" in notes


def test_an_edit_leaves_the_rows_of_a_long_table_that_do_not_read_it():
    rules = {"share": {"formula": "w / sum(each.w for each in t)"}}
    table = {"inputs": {"w": {"default": 1}}, "rules": rules}
    sheet = Sheet(own({"t": rows(500)}, tables={"t": table}))
    before = sheet_view(sheet)["rows"]["t"]
    after = sheet_view(sheet.what_if(x=2))["rows"]["t"]
    assert all(old is new for old, new in zip(before, after, strict=True))
