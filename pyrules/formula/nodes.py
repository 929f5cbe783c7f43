"""The checked tree of a formula. Each node evaluates itself against a context and the local names.

The checker has proved every operand's type, so evaluation tests none, and deals in `Any`. It loops
where it could pass a generator to a builtin, because recursion through C can kill Pyodide.
"""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from typing import Any, Literal, NamedTuple, Protocol

from pyrules.formula.functions import Function
from pyrules.formula.values import Fault, Needs, Row, Type, Unresolved, Value, exact, number_text
from pyrules.limits import MAX_TEXT

Locals = Mapping[str, Any]
NO_LOCALS: Locals = {}


class Context(Protocol):
    """Whatever holds the values that a formula names."""

    def read(self, path: str) -> Any: ...
    def unmodified(self, path: str, *, as_typed: bool) -> Any: ...
    def ruling(self, name: str) -> str: ...
    def rows(self, table: str) -> Sequence[Row]: ...
    def rows_of(self, entry: str) -> Sequence[Row]: ...
    def tags(self, row: Row) -> Collection[str]: ...
    def given(self, inputs: Mapping[str, Value]) -> "Context": ...
    def without(self, modifiers: frozenset[str]) -> "Context": ...
    def derived(self, key: str, make: Callable[..., Any], *arguments: object) -> Any: ...
    def spend(self, steps: int) -> None: ...
    def show(self, value: Value, type: Type) -> str: ...
    def other(self, sheet: str, local: Locals, keys: Collection[str] = ()) -> "Context": ...
    def as_seen_elsewhere(self, reason: Unresolved) -> Unresolved: ...


class Node(Protocol):
    """Any of the classes below. As a union of recursive tuples, it would take mypy minutes."""

    def evaluate(self, context: Context, local: Locals) -> Any: ...


class Constant(NamedTuple):
    value: Value
    text: str

    def evaluate(self, context: Context, local: Locals) -> Any:
        return self.value


class Local(NamedTuple):
    """The current row, a loop's row, or a move's prompt or roll."""

    name: str
    label: str

    def evaluate(self, context: Context, local: Locals) -> Any:
        return local[self.name]


class Read(NamedTuple):
    key: str

    def path(self, context: Context, local: Locals) -> str:
        return self.key

    def evaluate(self, context: Context, local: Locals) -> Any:
        return context.read(self.key)


class Column(NamedTuple):
    row: Node
    name: str
    key: str

    def path(self, context: Context, local: Locals) -> str:
        row = self.row.evaluate(context, local)
        if row is not None:
            return f"{row}.{self.name}"
        if isinstance(self.row, Read | Column):
            raise Needs(self.row.path(context, local))
        raise Fault(f"There is no row to read {self.name} from.")

    def evaluate(self, context: Context, local: Locals) -> Any:
        return context.read(self.path(context, local))


Place = Read | Column


class Follow(NamedTuple):
    """The value of the input that another input points to."""

    pointer: Place | Local

    def path(self, context: Context, local: Locals) -> str:
        return str(self.pointer.evaluate(context, local))

    def evaluate(self, context: Context, local: Locals) -> Any:
        return context.read(self.pointer.evaluate(context, local))


class Unmodified(NamedTuple):
    """A value before its modifiers. So is an input, where it is named in its own new value."""

    place: Place | Follow
    as_typed: bool = False
    """An override doesn't stand in for it, or a move would write that into the input."""

    def evaluate(self, context: Context, local: Locals) -> Any:
        return context.unmodified(self.place.path(context, local), as_typed=self.as_typed)


class Ruling(NamedTuple):
    name: str

    def evaluate(self, context: Context, local: Locals) -> Any:
        return context.ruling(self.name)


class Sum(NamedTuple):
    """Numbers, each added (1) or taken away (-1). Flat, since most formulas are sums."""

    terms: tuple[tuple[int, Node], ...]

    def evaluate(self, context: Context, local: Locals) -> Any:
        total = 0
        for sign, term in self.terms:
            # Most terms are names, and under WebAssembly a call costs far more than this test.
            value = context.read(term.key) if type(term) is Read else term.evaluate(context, local)
            total = total + value if sign > 0 else total - value
        return total if type(total) is int else exact(total)


class Binary(NamedTuple):
    """Any other arithmetic, or a comparison."""

    symbol: str
    apply: Callable[[Any, Any], Any]
    left: Node
    right: Node

    def evaluate(self, context: Context, local: Locals) -> Any:
        return self.apply(self.left.evaluate(context, local), self.right.evaluate(context, local))


class Negative(NamedTuple):
    operand: Node

    def evaluate(self, context: Context, local: Locals) -> Any:
        return -self.operand.evaluate(context, local)


class Not(NamedTuple):
    operand: Node

    def evaluate(self, context: Context, local: Locals) -> Any:
        return not self.operand.evaluate(context, local)


class Logic(NamedTuple):
    word: Literal["and", "or"]
    operands: tuple[Node, ...]

    def evaluate(self, context: Context, local: Locals) -> Any:
        decisive = self.word == "or"
        for operand in self.operands:
            if operand.evaluate(context, local) is decisive:
                return decisive
        return not decisive


class Among(NamedTuple):
    subject: Node
    options: tuple[Node, ...]

    def evaluate(self, context: Context, local: Locals) -> Any:
        subject = self.subject.evaluate(context, local)
        for option in self.options:  # noqa: SIM110
            if option.evaluate(context, local) == subject:
                return True
        return False


class Choose(NamedTuple):
    condition: Node
    then: Node
    otherwise: Node

    def evaluate(self, context: Context, local: Locals) -> Any:
        branch = self.then if self.condition.evaluate(context, local) else self.otherwise
        return branch.evaluate(context, local)


class Lookup(NamedTuple):
    """A table: the entry for `subject` or, in `steps`, for the highest key that it reaches."""

    subject: Node
    entries: Sequence[tuple[Constant, Node]]
    steps: bool

    def entry(self, context: Context, local: Locals) -> Node:
        subject = self.subject.evaluate(context, local)
        for key, entry in reversed(self.entries):
            if key.value <= subject if self.steps else key.value == subject:
                return entry
        shown = subject if isinstance(subject, str) else number_text(subject)
        raise Fault(f"The table has no entry for {shown}.")

    def evaluate(self, context: Context, local: Locals) -> Any:
        return self.entry(context, local).evaluate(context, local)


class Call(NamedTuple):
    function: Function
    arguments: tuple[Node, ...]

    def evaluate(self, context: Context, local: Locals) -> Any:
        return self.function.call(
            [argument.evaluate(context, local) for argument in self.arguments]
        )


class Over(NamedTuple):
    """`sum(body for name in table if condition)`, and its kin."""

    word: str
    body: Node
    name: str
    table: str
    condition: Node | None
    size: int
    is_closed: bool
    """It reads no local name but its own, so it comes to the same wherever it stands."""
    joined: tuple[Column, Node] | None
    """A column of its rows, and the value that the condition first of all wants there."""

    def matches(self, context: Context, local: Locals) -> list[Locals]:
        """The local names for each row that takes part."""
        rows = context.rows(self.table)
        if self.joined and rows:
            column, wanted = self.joined
            groups = context.derived(f":groups {column.key}", _group_rows, self.table, column.name)
            rows = groups.get(wanted.evaluate(context, local), ())
        context.spend(len(rows) * self.size)
        each = [{**local, self.name: row} for row in rows]
        condition = self.condition
        return [row for row in each if condition is None or condition.evaluate(context, row)]

    def evaluate(self, context: Context, local: Locals) -> Any:
        # In a row's formula it would otherwise go through the table once for every row.
        if not (self.is_closed and local):
            return self._fold(context, local)
        return context.derived(f":over {id(self)}", self._fold, NO_LOCALS)

    def _fold(self, context: Context, local: Locals) -> Any:
        values = [self.body.evaluate(context, row) for row in self.matches(context, local)]
        return FOLDS[self.word](values)


def _group_rows(context: Context, table: str, column: str) -> dict[Value, list[Row]]:
    rows = context.rows(table)
    context.spend(2 * len(rows))
    groups: dict[Value, list[Row]] = {}
    for row in rows:
        groups.setdefault(context.read(f"{row}.{column}"), []).append(row)
    return groups


def parts(node: object) -> Iterator[object]:
    """The node, and every node within it."""
    waiting = [node]
    while waiting:
        if isinstance(part := waiting.pop(), tuple):
            yield part
            waiting += part.arguments if isinstance(part, Call) else part


def _total(values: list[Any]) -> Any:
    total: Any = 0
    for value in values:
        total = exact(total + value)
    return total


FOLDS: dict[str, Callable[[list[Any]], Any]] = {
    "sum": _total,
    "count": len,
    "any": any,
    "all": all,
    "max": lambda values: max(values, default=0),
    "min": lambda values: min(values, default=0),
}


class Given(NamedTuple):
    inputs: tuple[tuple[Place, Node], ...]
    body: Node

    def supposed(self, context: Context, local: Locals) -> Context:
        return context.given(
            {place.path(context, local): new.evaluate(context, local) for place, new in self.inputs}
        )

    def evaluate(self, context: Context, local: Locals) -> Any:
        return self.body.evaluate(self.supposed(context, local), local)


class Without(NamedTuple):
    modifiers: frozenset[str]
    text: str
    body: Node

    def supposed(self, context: Context, local: Locals) -> Context:
        return context.without(self.modifiers)

    def evaluate(self, context: Context, local: Locals) -> Any:
        return self.body.evaluate(self.supposed(context, local), local)


class Elsewhere(NamedTuple):
    """A value of another sheet, as that sheet's own rules give it."""

    sheet: str
    label: str
    body: Node
    keys: tuple[str, ...]
    """Those that `body` reads."""

    def evaluate(self, context: Context, local: Locals) -> Any:
        other = context.other(self.sheet, local, self.keys)
        try:
            return self.body.evaluate(other, NO_LOCALS)
        except Unresolved as reason:
            raise other.as_seen_elsewhere(reason) from None


class Known(NamedTuple):
    operand: Node

    def evaluate(self, context: Context, local: Locals) -> Any:
        try:
            self.operand.evaluate(context, local)
        except Needs:
            return False
        return True


class Has(NamedTuple):
    """Whether the character has an entry of a catalog, picked or granted."""

    entry: str
    name: str

    def evaluate(self, context: Context, local: Locals) -> Any:
        return bool(context.rows_of(self.entry))


class EntryColumn(NamedTuple):
    """A number in the rows of a catalog's entry, such as a class's level. With none, it is 0."""

    entry: str
    name: str
    key: str
    label: str
    """The entry's name."""

    def evaluate(self, context: Context, local: Locals) -> Any:
        return _total([context.read(f"{row}.{self.name}") for row in context.rows_of(self.entry)])


class Tagged(NamedTuple):
    """Whether a row's entry has a tag, in any letter case."""

    row: Node
    tag: str

    def evaluate(self, context: Context, local: Locals) -> Any:
        row = self.row.evaluate(context, local)
        return row is not None and self.tag.casefold() in map(str.casefold, context.tags(row))


class Text(NamedTuple):
    """Words, with values filled in."""

    parts: tuple[tuple[Node, Type], ...]

    def evaluate(self, context: Context, local: Locals) -> Any:
        text = "".join(
            [context.show(part.evaluate(context, local), type) for part, type in self.parts]
        )
        if len(text) > MAX_TEXT:
            raise Fault(f"The text is longer than {MAX_TEXT:,} characters.")
        return text


_WITHOUT_CONTEXT = {tuple, Constant, Sum, Binary, Negative, Not, Logic, Among, Choose, Call, Known}


def reads_only(node: object, names: Collection[str]) -> bool:
    """Whether its value follows from these local names, whatever the sheet holds."""
    return all(type(part) is Local and part.name in names for part in parts_with_context(node))


def parts_with_context(node: object) -> Iterator[Node]:
    """The outermost parts that are more than arithmetic and logic on what is inside them."""
    waiting: list[Any] = [node]
    while waiting:
        if type(part := waiting.pop()) in _WITHOUT_CONTEXT:
            waiting += part.arguments if isinstance(part, Call) else part
        elif hasattr(part, "evaluate"):
            yield part
