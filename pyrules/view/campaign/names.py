"""How house rules name a game's values."""

from pyrules.game.definitions import CHARACTER, Cell, Game


def full_label(game: Game, cell: Cell) -> str:
    table = f"{game.tables[cell.table].about.label}: " if cell.table else ""
    return table + cell.about.label


def of_sheet(game: Game, words: str) -> str:
    """Names the kind of sheet before the words, unless it is the character."""
    return words if game.kind == CHARACTER else f"{game.about.label}: {words}"


def takes_modifiers(cell: Cell) -> bool:
    return cell.type.kind in ("number", "dice")
