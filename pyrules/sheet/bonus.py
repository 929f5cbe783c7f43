"""The dice tray's bonus: a player's modifier like any other, which lasts for one roll."""

from pyrules.game.definitions import ANY_ROLL, Game
from pyrules.sheet.changes import ABSENT, put
from pyrules.sheet.character import Character, OwnModifier

TRAY = "dice tray"
"""The id of the dice tray's modifier. No other modifier's id has a space."""


def bonus_modifier(amount: int, to: str) -> OwnModifier:
    return OwnModifier(label="Bonus" if amount > 0 else "Penalty", to=to, add=amount, until="roll")


def bonus_aim(game: Game) -> str:
    return game.spec.get("bonus_to", ANY_ROLL)


def waiting_bonus(character: Character) -> int:
    """The dice tray's bonus. It is 0 if the player has switched it off or changed its kind."""
    modifier = character.get("modifiers", {}).get(TRAY)
    amount = modifier.get("add") if modifier and modifier.get("on", True) else 0
    return amount if isinstance(amount, int) else 0


def with_bonus(character: Character, game: Game, amount: int) -> Character:
    modifier = bonus_modifier(amount, bonus_aim(game)) if amount else ABSENT
    return put(character, ["modifiers", TRAY], modifier)


def with_former_bonus(character: Character, game: Game) -> Character:
    """Format 2 kept the bonus under a key of its own, which Undo can still bring back."""
    if "bonus" not in character:
        return character
    return with_bonus(put(character, ["bonus"], ABSENT), game, character["bonus"])
