"""Allowances of work, so that a stranger's game can't keep a computer busy.

One sheet's allowance ends in errors on the values that are left. A job that works through many
sheets, or through one many times, has a budget as well, which ends in a refusal of the whole job.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from pyrules.errors import PyrulesError
from pyrules.limits import MAX_JOB_STEPS, MAX_STEPS, MAX_STEPS_A_MEMBER

_GRANT = 500

_budget: ContextVar[list[int] | None] = ContextVar("budget", default=None)


@contextmanager
def one_job() -> Iterator[None]:
    """All the work in the block shares a budget; or that of the job which it is part of."""
    token = _budget.set(_budget.get() or [MAX_JOB_STEPS])
    try:
        yield
    finally:
        _budget.reset(token)


def charge(steps: int) -> None:
    """Counts work against the job under way, if there is one."""
    if budget := _budget.get():
        budget[0] -= steps
        if budget[0] < 0:
            raise PyrulesError("This takes too much work to compute.")


def allow_for_member() -> None:
    """A job on a party, a campaign or a library grows with its characters, and so may its work."""
    charge(-MAX_STEPS_A_MEMBER)


class Allowance:
    """Evaluation takes from `steps`, which is topped up in grants that the job pays for."""

    def __init__(self) -> None:
        self.steps, self.reserve = 0, MAX_STEPS

    @property
    def is_spent(self) -> bool:
        return self.steps + self.reserve < 0

    def renew(self) -> None:
        self.steps, self.reserve = max(self.steps, 0), MAX_STEPS

    def top_up(self) -> bool:
        """Whether there was enough left to cover what has been taken."""
        grant = min(self.reserve, _GRANT - self.steps)
        charge(grant)
        self.reserve -= grant
        self.steps += grant
        return self.steps >= 0
