"""A formula in words: with labels for names and, on a sheet, with their values."""

import re
from collections.abc import Iterable
from fractions import Fraction
from itertools import groupby
from typing import NamedTuple, Protocol

from pyrules.dice import Dice, dice_words, is_plain
from pyrules.formula import nodes
from pyrules.formula.nodes import Context, Locals, Node
from pyrules.formula.scope import TARGET
from pyrules.formula.values import Row, Type, Unresolved


class Piece(NamedTuple):
    """A run of a printed formula. Off a sheet, `path` is the key of a definition."""

    text: str
    value: str = ""
    path: str = ""
    ruling: str = ""


class Labels(Protocol):
    """How the names in a formula are worded."""

    def elsewhere(self, sheet: str) -> "Labels": ...
    def of_key(self, key: str) -> str: ...
    def of_table(self, table: str) -> str: ...
    def of_condition(self, key: str, *, holds: bool) -> str: ...
    def of_path(self, path: str, context: Context, *, bare: bool) -> Piece: ...
    def of_flag(self, path: str, *, holds: bool) -> Piece: ...
    def of_ruling(self, name: str, context: Context | None) -> Piece: ...


# A part is bracketed where it binds more loosely than its place allows.
PHRASE, OR, AND, NOT, COMPARISON, SUM, PRODUCT, ATOM = range(8)
_BINDING = {"+": SUM, "−": SUM, "×": PRODUCT, "÷": PRODUCT, "mod": PRODUCT}
_FOLD_WORDS = {"sum": "the sum of", "max": "the highest", "min": "the lowest"}
_LEFT_OUT = {"round": "off", "highest": "die", "lowest": "die"}
_LEFT_OUT |= {"explode": "the top face"}
# Printing a part takes about as long as this many steps of arithmetic.
_COST = 10

Part = str | Piece
Printed = tuple[int, list[Part]]


def print_formula(
    node: Node, labels: Labels, context: Context | None = None, local: Locals | None = None
) -> list[Piece]:
    try:
        if context:
            context.spend(_COST)
        parts = _Printer(labels, context, local or {}).parts(node)
        if context:
            context.spend(_COST * len(parts))
    except Unresolved:
        return [Piece("…")]  # The sheet's allowance of work has run out.
    pieces: list[Piece] = []
    for are_words, run in groupby(parts, key=lambda part: isinstance(part, str)):
        found = [Piece(part) if isinstance(part, str) else part for part in run]
        pieces += [Piece(as_text(found))] if are_words else found
    return pieces


def as_text(pieces: Iterable[Piece]) -> str:
    return "".join(f"{piece.text} {piece.value}" if piece.value else piece.text for piece in pieces)


def on_kind(kind: str, name: str) -> str:
    """Marks a name as that of another kind of sheet, to tell it from a character's own."""
    return f"{kind}:{name}"


def _of_sheet(piece: Piece, sheet: str) -> Piece:
    is_of_kind = piece.path and sheet != TARGET
    return piece._replace(path=on_kind(sheet, piece.path)) if is_of_kind else piece


def _join_pieces(separator: str, items: Iterable[list[Part]]) -> list[Part]:
    return [part for item in items for part in (separator, *item)][1:]


class _Printer(NamedTuple):
    labels: Labels
    context: Context | None
    local: Locals

    def parts(self, node: Node, place: int = PHRASE) -> list[Part]:
        try:
            found = self._on_sheet(node, self.context) if self.context else None
        except Unresolved:
            found = None
        binding, parts = found or self._in_general(node)
        return ["(", *parts, ")"] if binding < place else parts

    def _on_sheet(self, node: Node, context: Context) -> Printed | None:
        """What knowing the values makes shorter or more concrete."""
        match node:
            case nodes.Read() | nodes.Column() | nodes.Follow():
                bare = isinstance(node, nodes.Column) and node.row == nodes.Local("row", "this")
                return ATOM, [
                    self.labels.of_path(node.path(context, self.local), context, bare=bare)
                ]
            case nodes.EntryColumn(picked, column, _, name):
                paths = (f"{row}.{column}" for row in context.rows_of(picked))
                terms: list[list[Part]] = [
                    [self.labels.of_path(path, context, bare=False)] for path in paths
                ]
                return SUM if terms[1:] else ATOM, _join_pieces(" + ", terms) or [f"0 (no {name})"]
            case nodes.Unmodified(place):
                path = place.path(context, self.local)
                named = self.labels.of_path(path, context, bare=False)
                if (bare_value := node.evaluate(context, self.local)) != context.read(path):
                    value = context.show(bare_value, Type("number"))
                    named = named._replace(text=f"{named.text} before modifiers", value=value)
                return ATOM, [named]
            case nodes.Local(name) if isinstance(self.local.get(name), Row):
                return ATOM, [context.show(self.local[name], Type("row"))]
            case nodes.Lookup(subject):
                entry = self.parts(node.entry(context, self.local), SUM)
                return PHRASE, [*entry, " for ", *self.parts(subject, ATOM)]
            case nodes.Over("sum", body):
                rows = node.matches(context, self.local)
                rows = [row for row in rows if body.evaluate(context, row)]
                context.spend(_COST * len(rows) * node.size)
                terms = [self._replace(local=row).parts(body, SUM) for row in rows]
                nothing = f"0 (nothing in {self.labels.of_table(node.table)})"
                return SUM, _join_pieces(" + ", terms) or [nothing]
            case nodes.Call(function, (number, nodes.Ruling(name))) if function.name == "round":
                way = function.parameters[1].options[context.ruling(name)]
                return PHRASE, [
                    *self.parts(number, PRODUCT),
                    " ",
                    Piece(f"rounded {way}", ruling=name),
                ]
            case nodes.Given() | nodes.Without():
                return self._print_supposition(
                    node, self._replace(context=node.supposed(context, self.local))
                )
        return None

    def _in_general(self, node: Node) -> Printed:
        match node:
            case nodes.Constant(Dice() as roll) if not is_plain(roll):
                return PHRASE, [dice_words(roll)]
            case nodes.Constant(_, text) | nodes.Local(_, text):
                return ATOM, [text]
            case nodes.Read(key) if words := self.labels.of_condition(key, holds=True):
                return COMPARISON, [Piece(words, path=key)]
            case nodes.Not(nodes.Read(key)) if words := self.labels.of_condition(key, holds=False):
                return COMPARISON, [Piece(words, path=key)]
            case nodes.Column(_, _, key) if self.labels.of_condition(key, holds=True):
                return COMPARISON, self._condition_of_row(node, holds=True)
            case nodes.Not(nodes.Column(_, _, key) as flag) if self.labels.of_condition(
                key, holds=False
            ):
                return COMPARISON, self._condition_of_row(flag, holds=False)
            case nodes.Read(key) | nodes.Column(nodes.Local(), _, key):
                return ATOM, [self._print_name(key)]
            case nodes.Column(row, _, key):
                return ATOM, [*self.parts(row, ATOM), "’s ", self._print_name(key)]
            case nodes.Follow(pointer):
                return ATOM, self.parts(pointer)
            case nodes.Unmodified(place):
                return ATOM, [*self._replace(context=None).parts(place), " before modifiers"]
            case nodes.Ruling(name):
                return ATOM, [self.labels.of_ruling(name, self.context)]
            case nodes.Sum(terms):
                signed = (
                    [" + ", *self._added(term)] if sign > 0 else [" − ", *self.parts(term, PRODUCT)]
                    for sign, term in terms
                )
                return SUM, [part for term in signed for part in term][1:]
            case nodes.Binary("//", _, left, right):
                quotient = [*self.parts(left, PRODUCT), " ÷ ", *self.parts(right, ATOM)]
                return PHRASE, [*quotient, " rounded down"]
            case nodes.Binary("is", _, nodes.Binary("mod", _, number, by), nodes.Constant(0)):
                multiple = [" is a multiple of ", *self.parts(by, ATOM)]
                return COMPARISON, [*self.parts(number, ATOM), *multiple]
            case nodes.Binary(symbol, _, left, right):
                binding = _BINDING.get(symbol, COMPARISON)
                first = self.parts(left, SUM if binding == COMPARISON else binding)
                second = self.parts(right, binding if symbol == "+" else binding + 1)
                return binding, [*first, f" {symbol} ", *second]
            case nodes.Negative(operand):
                return PRODUCT, ["−", *self.parts(operand, ATOM)]
            case nodes.Known(nodes.Elsewhere(_, label, nodes.Constant())):
                return COMPARISON, [f"{label} is known"]
            case nodes.Not(nodes.Known(nodes.Elsewhere(_, label, nodes.Constant()))):
                return COMPARISON, [f"{label} is not known"]
            case nodes.Elsewhere(_, label, nodes.Has(_, name)):
                return COMPARISON, [f"{label} has {name}"]
            case nodes.Elsewhere(_, label):
                return ATOM, [f"{label}’s ", *self._elsewhere(node)]
            case nodes.Not(nodes.Known(operand)):
                return COMPARISON, [*self.parts(operand, ATOM), " is not known"]
            case nodes.Not(nodes.Among(subject, options)):
                listed = _join_pieces(" nor ", (self.parts(option, SUM) for option in options))
                verb = " is neither " if options[1:] else " is not "
                return PHRASE, [*self.parts(subject, SUM), verb, *listed]
            case nodes.Not(operand):
                return NOT, ["not ", *self.parts(operand, ATOM)]
            case nodes.Logic(word, operands):
                binding = OR if word == "or" else AND
                return binding, _join_pieces(
                    f" {word} ", (self.parts(o, binding) for o in operands)
                )
            case nodes.Among(subject, options):
                listed = _join_pieces(" or ", (self.parts(option, SUM) for option in options))
                return PHRASE, [*self.parts(subject, SUM), " is ", *listed]
            case nodes.Choose(condition, then, otherwise):
                chosen = [*self.parts(then, OR), " if ", *self.parts(condition, OR)]
                return PHRASE, [*chosen, ", otherwise ", *self.parts(otherwise)]
            case nodes.Lookup(subject, entries, steps):
                link = "from" if steps else "for"
                rows = ([*self.parts(value, SUM), f" {link} {key.text}"] for key, value in entries)
                return PHRASE, [*_join_pieces(", ", rows), " (by ", *self.parts(subject), ")"]
            case nodes.Call():
                return self._call(node)
            case nodes.Over():
                return PHRASE, self._replace(context=None)._over(node)
            case nodes.Given() | nodes.Without():
                return self._print_supposition(node, self._replace(context=None))
            case nodes.Known(operand):
                return COMPARISON, [*self.parts(operand, ATOM), " is known"]
            case nodes.Has(_, name):
                return COMPARISON, [f"you have {name}"]
            case nodes.EntryColumn(_, _, key, name):
                return ATOM, [f"{name}’s ", self._print_name(key)]
            case nodes.Tagged(row, tag):
                return COMPARISON, [*self.parts(row, ATOM), f" is tagged {tag}"]
            case nodes.Text(parts):
                return PHRASE, [part for words, _ in parts for part in self.parts(words, ATOM)]
        raise NotImplementedError(f"{type(node).__name__} has no printed form.")

    def _condition_of_row(self, flag: nodes.Column, *, holds: bool) -> list[Part]:
        """In the game's own words, and with the row unless it is the one at hand."""
        words = Piece(self.labels.of_condition(flag.key, holds=holds), path=flag.key)
        is_at_hand = isinstance(flag.row, nodes.Local)
        return [words] if is_at_hand else [words, " (", *self.parts(flag.row), ")"]

    def _print_name(self, key: str) -> Part:
        # On a sheet a column has no row to open, so it gets no link. A row's name has no article.
        label = self.labels.of_key(key)
        return label if self.local or key.endswith(".*.name") else Piece(label, path=key)

    def _elsewhere(self, node: nodes.Elsewhere) -> list[Part]:
        """On a sheet these have no path, since that would open this sheet's own value."""
        body, general = node.body, _Printer(self.labels.elsewhere(node.sheet), None, {})
        parts = (
            [general._print_name(body.key)] if isinstance(body, nodes.Read) else general.parts(body)
        )
        if isinstance(parts[0], str):
            parts[0] = parts[0].removeprefix("the ")  # They follow "the crew's".
        if not self.context:
            return [p if isinstance(p, str) else _of_sheet(p, node.sheet) for p in parts]
        words = "".join(part if isinstance(part, str) else part.text for part in parts)
        try:
            value = node.evaluate(self.context, self.local)
        except Unresolved:
            return [words]
        is_number = isinstance(value, int | Fraction) and not isinstance(value, bool)
        return [Piece(words, self.context.show(value, Type("number"))) if is_number else words]

    def _print_supposition(self, node: nodes.Given | nodes.Without, inside: "_Printer") -> Printed:
        body = inside.parts(node.body, OR)
        if isinstance(node, nodes.Without):
            return PHRASE, [*body, f", leaving out {node.text}"]
        changes = (
            [*self._replace(context=None).parts(place), " were ", *self.parts(value, SUM)]
            for place, value in node.inputs
        )
        return PHRASE, [*body, ", if ", *_join_pieces(" and ", changes)]

    def _over(self, node: nodes.Over) -> list[Part]:
        table = self.labels.of_table(node.table)
        where = [" where ", *self.parts(node.condition)] if node.condition else []
        if node.word == "count":
            return [f"the number of {table}", *where]
        if node.word in _FOLD_WORDS:
            body = self.parts(node.body, SUM)
            return [f"{_FOLD_WORDS[node.word]} ", *body, f" over {table}", *where]
        which = "something" if node.word == "any" else "everything"
        return [f"for {which} in {table}", *where, ", ", *self.parts(node.body, OR)]

    def _is_in_words(self, node: Node) -> bool:
        """On a sheet a name has its number beside it, and can stand inside notation."""
        return not (self.context or isinstance(node, nodes.Constant))

    def _among(self, rolls: list[Node]) -> list[Part]:
        """Dice that compete. What they all do is said once."""
        calls = [roll for roll in rolls if isinstance(roll, nodes.Call) and not roll.arguments[1:]]
        if len(calls) == len(rolls) and all(call.function.name == "compound" for call in calls):
            return [*self._among([call.arguments[0] for call in calls]), ", exploding"]
        return _join_pieces(" and ", (self.parts(roll, PRODUCT) for roll in rolls))

    def _added(self, term: Node) -> list[Part]:
        """A term that is otherwise 0 needs no "otherwise"."""
        match term:
            case nodes.Choose(condition, then, nodes.Constant(0)) if self.context is None:
                return ["(", *self.parts(then, OR), " if ", *self.parts(condition, OR), ")"]
        return self.parts(term, SUM)

    def _call(self, node: nodes.Call) -> Printed:
        name, arguments = node.function.name, node.arguments
        match name, arguments:
            case "number", (number,):  # It stands for dice.
                return ATOM, self.parts(number, ATOM)
            case "dice", (nodes.Constant(1), sides) if self._is_in_words(sides):
                return PRODUCT, ["a die the size of ", *self.parts(sides, ATOM)]
            case "dice", (count, nodes.Constant(_, sides)) if self._is_in_words(count):
                return PRODUCT, [f"as many d{sides} as ", *self.parts(count, ATOM)]
            case "highest" | "lowest", (nodes.Sum(terms), *kept) if all(s > 0 for s, _ in terms):
                which = self.parts(kept[0], ATOM) if kept else ["die"]
                return PHRASE, [f"the {name} ", *which, " of ", *self._among([t for _, t in terms])]
            case "dice", _:
                place = (ATOM if isinstance(a, nodes.Constant) else ATOM + 1 for a in arguments)
                return ATOM, _join_pieces("d", map(self.parts, arguments, place))
            case "compound", (roll,):
                return PHRASE, [*self.parts(roll, PRODUCT), ", exploding"]
            case "round", (number, nodes.Ruling() as way):
                return PHRASE, [*self.parts(number, PRODUCT), " rounded by ", *self.parts(way)]
            case "max" | "min", (value, nodes.Constant(_, bound)):
                word = "least" if name == "max" else "most"
                return PHRASE, [*self.parts(value, SUM), f", at {word} {bound}"]
            case "max" | "min", _:
                listed = _join_pieces(
                    " and ", (self.parts(argument, SUM) for argument in arguments)
                )
                return PHRASE, [f"the {'highest' if name == 'max' else 'lowest'} of ", *listed]
        if not node.function.reads:
            return ATOM, [f"{name}(", *_join_pieces(", ", map(self.parts, arguments)), ")"]
        parts: list[Part] = []
        for index, text in enumerate(re.split(r"\{(\d)\}", node.function.reads)):
            if index % 2 == 0:
                parts.append(text)
            elif int(text) < len(arguments):
                parts += self.parts(arguments[int(text)], PRODUCT)
            else:
                parts.append(_LEFT_OUT[name])
        return ATOM if node.function.is_noun else PHRASE, parts
