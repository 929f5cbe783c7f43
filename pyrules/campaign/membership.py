"""A campaign as it is kept and handed out, and a character's joining or leaving one."""

from typing import Annotated, Any, Literal, NotRequired, cast

from typing_extensions import TypedDict

from pyrules.errors import PyrulesError, quoted, under
from pyrules.game import registry
from pyrules.game.definitions import Game, in_words
from pyrules.game.renames import version_order
from pyrules.game.typed import read_ruling
from pyrules.limits import MAX_LIST_LENGTH, MAX_NOTES
from pyrules.schema import FORMAT, Format, Limit, closed
from pyrules.sheet.changes import ABSENT, put
from pyrules.sheet.character import Campaign, CarriedCampaign, Character, Id, Lineage
from pyrules.sheet.sheet import Sheet
from pyrules.sheet.upgrade.renaming import apply_renames
from pyrules.sheet.upgrade.updating import game_of, overlay_text, sound_house_rules


@closed
class GmOnly(TypedDict, total=False):
    """What a GM keeps in a campaign for their own eyes."""

    notes: Annotated[str, Limit(max_length=MAX_NOTES)]
    creatures: Annotated[dict[Id, dict[str, Any]], Limit(max_length=MAX_LIST_LENGTH)]
    """Each is a character without its rules, which is checked when it is used."""


@closed
class CampaignFile(Campaign):
    """A table's rulings and house rules, with the game that they are for."""

    format: Format
    kind: Literal["campaign"]
    game: Id
    game_version: NotRequired[Id]
    lineage: NotRequired[Lineage]
    set_aside: NotRequired[Annotated[list[str], Limit(max_length=MAX_LIST_LENGTH)]]
    """In words, the house rules and rulings that had no place in a later version of the game."""
    saved: NotRequired[Id]
    """When it was last changed, in ISO 8601."""
    game_file: NotRequired[dict[str, Any]]
    """The whole game, where it is not one that ships with the sheet."""
    gm_only: NotRequired[GmOnly]
    """It stays in the library and its backups. No member, link or handed-out file has it."""


def founded(sheet: Sheet, id: str, name: str) -> CampaignFile:
    """The campaign that a character carries, or else a new one with that character's rulings."""
    character = sheet.character
    # A ruling that the first roll asks about stays open until somebody has chosen.
    settled = {
        ruling: choice
        for ruling, choice in character["rulings"].items()
        if not sheet.game.rulings[ruling].ask or ruling in character.get("confirmed", ())
    }
    carried = character.get("campaign") or Campaign(id=id, name=name, rulings=settled)
    header = {"format": FORMAT, "kind": "campaign", "game": character["game"]}
    campaign = cast(CampaignFile, header | {"game_version": sheet.game.version} | dict(carried))
    if "game_file" in character:
        campaign["game_file"] = character["game_file"]
    return put(campaign, ["pinned"], ABSENT)


def for_players(campaign: CampaignFile) -> CampaignFile:
    """The campaign as it is handed out."""
    return put(campaign, ["gm_only"], ABSENT)


def checked(campaign: CampaignFile) -> CampaignFile:
    """The campaign in tidy form, or an error that says why it doesn't suit its game.

    One that was made for another version of the game keeps what has no place now in `set_aside`.
    """
    version = book_game(campaign).version
    # Format 1 noted no version.
    if campaign.get("game_version", version if campaign["format"] > 1 else "") != version:
        campaign = _fit_to_game(campaign)
    game = game_under(campaign)
    rulings = {}
    for name, choice in campaign.get("rulings", {}).items():
        with under(f"rulings.{name}"):
            rulings[name] = read_ruling(name, choice, game)
    return campaign | {"rulings": rulings, "house_rules": campaign.get("house_rules", {})}


def book_game(campaign: CampaignFile) -> Game:
    return registry.variant(campaign["game"], campaign.get("game_file"), [])


def game_under(campaign: CampaignFile) -> Game:
    return game_of(newcomer(campaign))


def with_sound_rules(campaign: CampaignFile) -> CampaignFile:
    """Without the house rules that don't work in its game, nor those that read what they define."""
    return put(campaign, ["house_rules"], sound_house_rules(newcomer(campaign)))


def under_game(campaign: CampaignFile, game_file: dict[str, Any]) -> tuple[CampaignFile, list[str]]:
    """The campaign for another version of its game, and in words what has no place there."""
    moved = _fit_to_game(campaign | {"game_file": game_file})
    return moved, moved.get("set_aside", [])[len(campaign.get("set_aside", ())) :]


def _fit_to_game(campaign: CampaignFile) -> CampaignFile:
    """The campaign under its game's present names, with what still has no place set aside."""
    member = newcomer(campaign) | {"game_version": campaign.get("game_version", "")}
    carried = apply_renames(member, book_game(campaign))["campaign"]
    fitted = with_sound_rules(campaign | {"house_rules": carried["house_rules"]})
    game, aside = game_under(fitted), list(campaign.get("set_aside", ()))
    for id, rule in carried["house_rules"].items():
        if id not in fitted["house_rules"]:
            text = overlay_text(rule["overlay"])
            aside.append(f"The house rule {quoted(rule['label'])} no longer fits the game. {text}")
    rulings = {}
    for name, choice in carried["rulings"].items():
        try:
            rulings[name] = read_ruling(name, choice, game)
        except PyrulesError:
            aside.append(
                f"The ruling on {quoted(in_words(name))} no longer fits the game: {choice}"
            )
    fitted |= {"format": FORMAT, "game_version": game.version, "rulings": rulings}
    return put(fitted, ["set_aside"], aside or ABSENT)


def newcomer(campaign: CampaignFile) -> Character:
    """A character with nothing but the campaign's rules."""
    character = Character(format=FORMAT, game=campaign["game"])
    if "game_file" in campaign:
        character["game_file"] = campaign["game_file"]
    return joined(character, campaign)


def joined(character: Character, campaign: CampaignFile, *, lenient: bool = False) -> Character:
    """The character under a campaign, and under the later of their two versions of the game.

    If `lenient`, a member keeps a ruling of their own unless the campaign has just changed it.
    """
    if character["game"] != campaign["game"]:
        raise PyrulesError(
            f"{quoted(campaign['name'])} is a campaign of {quoted(campaign['game'])}, "
            f"and this character is of {quoted(character['game'])}.",
            "game",
        )
    if "game_file" in character and "game_file" in campaign:
        if is_later(character["game_file"], campaign["game_file"]):
            campaign, _ = under_game(campaign, character["game_file"])
        character = character | {"game_file": campaign["game_file"]}
    before = character.get("campaign")
    known = (
        before.get("rulings", {}) if lenient and before and before["id"] == campaign["id"] else {}
    )
    rulings = campaign.get("rulings", {})
    carried = CarriedCampaign(
        id=campaign["id"],
        name=campaign["name"],
        rulings=rulings,
        house_rules=campaign.get("house_rules", {}),
    )
    own, version = character.get("rulings", {}), campaign.get("game_version", "")
    is_other_version = character.get("game_version", version) != version
    if is_other_version and version == book_game(campaign).version:
        # The character's rulings still have old names, so drop those that the campaign replaces.
        def under_new_names(chosen: dict[str, str]) -> dict[str, str]:
            alone = Character(format=FORMAT, game=character["game"], rulings=chosen)
            alone["game_version"] = character["game_version"]
            return apply_renames(alone, book_game(campaign))["rulings"]

        news = _changed_rulings(under_new_names(known), rulings)
        own = {k: v for k, v in own.items() if not under_new_names({k: v}).keys() & news.keys()}
        carried["game_version"] = version
    else:
        own = own | _changed_rulings(known, rulings)
    return character | {"campaign": carried, "rulings": own}


def _changed_rulings(before: dict[str, str], after: dict[str, str]) -> dict[str, str]:
    return {name: choice for name, choice in after.items() if before.get(name) != choice}


def is_later(game_file: dict[str, Any], other: dict[str, Any]) -> bool:
    """Whether one game file has a higher version than the other, going by the numbers in each."""
    version, other_version = (str(each.get("version", "1")) for each in (game_file, other))
    return version_order(version) > version_order(other_version)


def is_member(character: Character, campaign: Campaign) -> bool:
    return "campaign" in character and character["campaign"]["id"] == campaign["id"]


def plays_by(character: Character, campaign: CampaignFile) -> bool:
    """Whether the character follows the campaign, and has this version of it and of its game."""
    return (
        is_member(character, campaign)
        and "pinned" not in character["campaign"]
        and same_rules(character["campaign"], campaign)
        and character.get("game_file") == campaign.get("game_file")
    )


def pin_campaign(member: Character) -> Character:
    """A member who keeps the version of the campaign that they have, until they join it again."""
    return put(member, ["campaign", "pinned"], True)


def following(character: Character, before: Campaign, after: CampaignFile) -> Character:
    """Updates a member after a change to their campaign. A rename alone changes only the name."""
    if same_rules(before, after) and before.get("game_file") == after.get("game_file"):
        return put(character, ["campaign", "name"], after["name"])
    return joined(character, after, lenient=True)


def same_rules(one: Campaign, other: Campaign) -> bool:
    return all(one.get(part, {}) == other.get(part, {}) for part in ("rulings", "house_rules"))


def departure(member: Character, campaign: CampaignFile) -> str:
    """How a member's rules differ from the campaign's, in words; empty if they don't."""
    if not plays_by(member, campaign):
        return "Plays by another version"
    own, settled = member.get("rulings", {}), campaign.get("rulings", {})
    differs = any(own.get(name, choice) != choice for name, choice in settled.items())
    return "Has a ruling of their own" if differs else ""


def left(character: Character) -> Character:
    """The character without house rules. The rulings stay, being the character's too."""
    alone = character.copy()
    alone.pop("campaign", None)
    return alone
