"""The view of a game: labels, fields and layouts, the same for each of its characters."""

from fractions import Fraction
from typing import Any, cast

from pyrules.formula.rolled import draws
from pyrules.formula.values import Value, number_text
from pyrules.game.definitions import (
    CHARACTER,
    Ask,
    Cell,
    Game,
    Input,
    Ladder,
    Move,
    Rows,
    Section,
)
from pyrules.game.rolled_values import unrolled_aims
from pyrules.game.targets import needs_target, prompts_for_target, takes_target
from pyrules.game.typed import to_stored
from pyrules.paths import key_of, parse_path
from pyrules.sheet.values.wording import bonus_unit
from pyrules.view.models.game import (
    Encounter,
    FieldView,
    GameCard,
    GameView,
    Item,
    KindOption,
    Layouts,
    MoveView,
    Option,
    RowsItem,
    RulingView,
    SectionView,
    TableView,
)

DEFAULT_ACCENT = "#4a4e8f"


def non_empty(**optional: object) -> Any:
    """The keys that have something to say, to be spread into a view."""
    return {key: value for key, value in optional.items() if value}


def typed_text(value: Value) -> str | bool:
    """An input's value as its field holds it."""
    if type(value) is Fraction:
        return number_text(value)
    return value if isinstance(value, bool) else "" if value is None else str(to_stored(value))


def game_card(game: Game) -> GameCard:
    spec = game.spec
    card = GameCard(
        id=game.id,
        title=game.title,
        tagline=spec.get("tagline", ""),
        credit=spec.get("credit", ""),
        accent=spec.get("accent", DEFAULT_ACCENT),
    )
    card.update(non_empty(url=spec.get("url")))
    return card


def game_view(game: Game) -> GameView:
    spec = game.spec
    layouts = {
        view: [section_view(game, section) for section in sections]
        for view, sections in game.layouts.items()
        if view != "creation"  # Its sections come with its steps.
    }
    kinds = [
        KindOption(id=id, label=k.about.label, note=k.about.note, noun=k.noun)
        for id, k in game.kinds.items()
    ]
    noun = "" if game.kind == CHARACTER else game.noun
    return GameView(
        **game_card(game),
        **non_empty(kinds=kinds, noun=noun),  # type: ignore[typeddict-item]
        key=game.key,
        version=game.version,
        fields={key: field_view(cell) | _aim(game, key) for key, cell in game.cells.items()},
        tables={name: _table(game, name) for name, table in game.tables.items()},
        moves={key: _move(game, move) for key, move in game.moves.items()},
        rulings={name: ruling_view(game, name) for name in game.rulings},
        tags=[Option(id=id, label=label) for id, label in spec.get("tags", {}).items()],
        unrolled=unrolled_aims(game),
        bonus_unit=bonus_unit(game),
        layouts=cast(Layouts, layouts),
        encounter=cast(Encounter, {"creature": [], **spec.get("encounter", {})}),
    )


def _aim(game: Game, key: str) -> Any:
    is_aimed = key in game.rolls and takes_target(game, Move.reading_only(game.rolls[key]))
    return non_empty(target=is_aimed and "optional")


def field_view(cell: Cell) -> FieldView:
    origin, type = cell.origin, cell.type
    view = FieldView(label=cell.about.label, kind="rule", type=type.kind)
    view.update(
        non_empty(
            short=cell.short,
            note=cell.about.note,
            unit=type.unit,
            options=[Option(id=id, label=label) for id, label in type.options.items()],
            table=type.table,
            meter=cell.of and cell.meter,
            house_rule=cell.about.house_rule,
        )
    )
    if isinstance(origin, Ladder):
        view["kind"] = "ladder"
    elif isinstance(origin, Input):
        view.update({"kind": "input", "default": typed_text(origin.default)})
        view.update(non_empty(none=origin.none, fractions=origin.fractions))
        if origin.low is not None:
            view["min"] = origin.low
        if origin.high is not None:
            view["max"] = origin.high
    return view


def ruling_view(game: Game, name: str) -> RulingView:
    ruling = game.rulings[name]
    options = [
        Option(id=id, label=label, note=ruling.notes[id])
        for id, label in ruling.type.options.items()
    ]
    about = ruling.about
    return RulingView(label=about.label, note=about.note, default=ruling.default, options=options)


def _table(game: Game, name: str) -> TableView:
    table = game.tables[name]
    view = TableView(label=table.about.label, singular=table.singular)
    view.update(non_empty(note=table.about.note, main=table.main))
    view.update(non_empty(catalog=len(table.catalog), single=table.single))
    return view


def _move(game: Game, move: Move) -> MoveView:
    view = MoveView(
        label=move.about.label,
        prompts={name: field_view(prompt) for name, prompt in move.prompts.items()},
        rolls=bool(move.roll) or draws(move.steps),
    )
    view.update(non_empty(note=move.about.note, house_rule=move.about.house_rule))
    view.update(non_empty(asks=any(isinstance(step.effect, Ask) for step in move.steps)))
    view.update(non_empty(takes_modifiers=bool(move.roll) and not move.reading.is_table))
    if takes_target(game, move):
        view["target"] = "needed" if needs_target(move) else "optional"
        view["asks_with_target"] = prompts_for_target(move)
        view.update(non_empty(friendly=move.friendly))
    return view


def section_view(game: Game, section: Section) -> SectionView:
    items = [
        _rows(game, item) if isinstance(item, Rows) else _item(game, item, parse_path(item).key)
        for item in section.items
    ]
    view = SectionView(title=section.title, style=section.style, wide=section.wide, items=items)
    view.update(non_empty(tab=section.tab, note=section.note))
    return view


def _rows(game: Game, rows: Rows) -> RowsItem:
    show, more = (
        [_item(game, name, key_of(rows.table, name)) for name in names]
        for names in (rows.show, rows.more)
    )
    view = RowsItem(kind="rows", table=rows.table, key=rows.key, show=show, more=more)
    view.update(non_empty(empty=rows.empty))
    return view


def _item(game: Game, name: str, key: str) -> Item:
    if key in game.cells:
        return Item(kind="cell", name=name)
    return Item(kind="move" if key in game.moves else "grid", name=name)
