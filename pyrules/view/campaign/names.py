"""How house rules name a game's values."""

from pyrules.game.definitions import Cell, Game


def full_label(game: Game, cell: Cell) -> str:
    table = f"{game.tables[cell.table].about.label}: " if cell.table else ""
    return table + cell.about.label


def takes_modifiers(cell: Cell) -> bool:
    return cell.type.kind in ("number", "dice")
