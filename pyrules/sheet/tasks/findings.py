"""What is unfinished or against the rules, in a task of any kind."""

from typing import Literal, NamedTuple

from pyrules.formula.values import Number, number_text

_MAX_NAMED = 4

Kind = Literal["unfinished", "untyped", "warning"]


class Finding(NamedTuple):
    """One remark. `untyped` is for what only the player can supply, `warning` for a broken rule."""

    text: str
    kind: Kind
    step: str = ""


def to_fill_in(names: list[str]) -> Finding:
    more = f" and {len(names) - _MAX_NAMED} more" if names[_MAX_NAMED:] else ""
    return Finding(f"To fill in: {', '.join(names[:_MAX_NAMED])}{more}", "untyped")


class Budget(NamedTuple):
    spent: Number
    least: Number
    most: Number
    in_points: bool

    @property
    def left(self) -> Number:
        return self.most - self.spent

    @property
    def text(self) -> str:
        size = max(self.left, -self.left)
        amount = number_text(size)
        if self.in_points:
            amount += " point" if size == 1 else " points"
        if self.left < 0:
            return f"{amount} too many"
        if self.left == 0:
            return "All spent" if self.in_points else "All picked"
        return f"{amount} left to {'spend' if self.in_points else 'pick'}"

    def findings(self, label: str) -> list[Finding]:
        if self.least <= self.spent <= self.most:
            return []
        text = f"{label}: {self.text}" if label else self.text
        return [Finding(text, "warning" if self.left < 0 else "unfinished")]
