"""What differs between two versions of a character, or of its rules."""

from collections.abc import Container, Iterator
from typing import NotRequired

from typing_extensions import TypedDict

from pyrules.game.definitions import Input
from pyrules.paths import parse_path
from pyrules.sheet.character import house_rules_of
from pyrules.sheet.choices.asked import waiting_choices
from pyrules.sheet.choices.levels import levels_of
from pyrules.sheet.sheet import Sheet
from pyrules.sheet.upgrade.renaming import renamed_paths
from pyrules.sheet.values.wording import label_of, mention_of, own_modifier_text, result_text
from pyrules.view.campaign.lines import house_rule_text
from pyrules.view.marked_text import Stretch, mark_changes
from pyrules.view.other_sheets import other_sheet_views

# Path, label, value in words, and whether a player entered it.
_Fact = tuple[str, str, str, bool]
_ABSENT = "—"
_LONG = 120


class Difference(TypedDict):
    path: str
    label: str
    before: str
    after: str
    typed: bool
    """Something that a player entered, not a result of it."""
    marked: NotRequired[list[Stretch]]
    """For long texts, which `before` and `after` only begin: each change, among its neighbors."""


def differences(before: Sheet, after: Sheet, *, of_house_rules: bool = True) -> list[Difference]:
    """What players entered comes first, and then what follows from it."""
    skipped = _same_values(before, after)
    rules = [house_rules_of(sheet.character) for sheet in (before, after)]
    for id in rules[0] | rules[1]:
        if not of_house_rules or rules[0].get(id) == rules[1].get(id):
            skipped.add(f"campaign.house_rules.{id}")
    old, new = ({fact[0]: fact for fact in _facts(sheet, skipped)} for sheet in (before, after))
    if before.game.version != after.game.version:
        # A value that was only renamed is neither lost nor new.
        gone = [path for path in old if path not in new]
        for path, today in renamed_paths(gone, after.game, before.game.version).items():
            if today in new and today not in old:
                old[today] = old.pop(path)
    found = []
    for path, (_, label, _, typed) in (old | new).items():
        was, now = (facts[path][2] if path in facts else _ABSENT for facts in (old, new))
        row = parse_path(path).row
        # A row that only one side has is one difference, not one for each column.
        name = f"{row}.name"
        if was != now and (path == name or (name in old) == (name in new)):
            found.append(difference(path, label, was, now, typed=typed))
    found += [*_portraits(before, after), *_reorderings(before, after)]
    return sorted(found, key=lambda difference: not difference["typed"])


def difference(path: str, label: str, before: str, after: str, *, typed: bool = True) -> Difference:
    found = Difference(
        path=path, label=label, before=before[:_LONG], after=after[:_LONG], typed=typed
    )
    if max(len(before), len(after)) > _LONG:
        found["marked"] = mark_changes(before, after)
    return found


def _same_values(before: Sheet, after: Sheet) -> set[str]:
    """The paths that rest on nothing which differs. They needn't be put into words."""
    paths = before.evaluation.every_value().keys()
    evaluation = after.reuse_results(before).evaluation
    return (paths & evaluation.paths()) - set(evaluation.changed_paths(before.evaluation))


def _portraits(before: Sheet, after: Sheet) -> Iterator[Difference]:
    old, new = (sheet.character.get("portrait", "") for sheet in (before, after))
    if old != new:
        now = "Another picture" if old else "A picture"
        yield difference("portrait", "Portrait", old and "A picture", new and now)


def _reorderings(before: Sheet, after: Sheet) -> Iterator[Difference]:
    old, new = before.evaluation.checked, after.evaluation.checked
    for name, rows in new.rows.items():
        earlier = old.rows.get(name, ())
        if rows != earlier and set(rows) == set(earlier):
            label = f"Order of {after.game.tables[name].about.label}"
            was, now = (", ".join(map(new.name_of, order)) for order in (earlier, rows))
            yield difference(f"order.{name}", label, was, now)


def _facts(sheet: Sheet, skipped: Container[str]) -> Iterator[_Fact]:
    evaluation, character, game = sheet.evaluation, sheet.character, sheet.game
    checked = evaluation.checked
    yield "name", "Name", sheet.name, True
    yield "notes", "Notes", character.get("notes", ""), True
    yield "game_file", "Game", f"{game.title} {game.version}", True
    if campaign := character.get("campaign"):
        yield "campaign.name", "Campaign", campaign["name"], True
        for id, rule in campaign.get("house_rules", {}).items():
            if (path := f"campaign.house_rules.{id}") not in skipped:
                yield path, f"House rule: {rule['label']}", house_rule_text(game, rule), True
    for name, ruling in game.rulings.items():
        choice = ruling.type.options[checked.rulings[name]]
        yield f"rulings.{name}", ruling.about.label, choice, True
    for path in (path for path in sheet if path not in skipped):
        cell = checked.cell(path)
        label, value = label_of(path, checked), evaluation.result(path)[0]
        if cell.name == "name":
            label = game.tables[cell.table].about.label
        yield path, label, result_text(path, value, checked), isinstance(cell.origin, Input)
    for other in other_sheet_views(evaluation):
        if "name" in other:
            text = " · ".join([other["name"], *other["facts"]])
            yield f"sheets.{other['kind']}", other["label"], text, True
    for asked in waiting_choices(evaluation):
        if not asked.grantor:
            yield f"choices.{asked.id}", asked.label, "To choose", True
    for row in filter(evaluation.has, checked.picks):
        for asked, answer in (
            each for level in levels_of(evaluation, row) for each in level.choices
        ):
            if asked.id in checked.chosen:
                yield f"chosen.{asked.id}", asked.label, answer, True
    for path, override in character.get("overrides", {}).items():
        text = result_text(path, checked.read_override(path, override["value"]), checked)
        text += f" ({override['label']})" if override.get("label") else ""
        text = _switch_text(text, override.get("on", True))
        yield f"overrides.{path}", f"Override of {mention_of(path, checked)}", text, True
    for id, modifier in character.get("modifiers", {}).items():
        text = _switch_text(own_modifier_text(modifier, checked), modifier.get("on", True))
        yield f"modifiers.{id}", modifier["label"] or "Modifier", text, True
    for id, counter in character.get("counters", {}).items():
        most = f" of {counter['max']}" if "max" in counter else ""
        yield f"counters.{id}", counter["label"], f"{counter['value']}{most}", True


def _switch_text(text: str, on: bool) -> str:
    return text if on else f"{text} (off)"
