"""Writing a house rule's changes into a definition of the game file.

A slot is a key inside the definition, such as `formula` or `cases.0.when`, with its new value.
"""

from collections.abc import Mapping
from copy import deepcopy
from typing import Any

from pyrules.errors import PyrulesError
from pyrules.paths import split_key


def with_slots(definition: Mapping[str, Any], slots: Mapping[str, Any]) -> dict[str, Any]:
    """Writes each slot's value under its key. A value of None removes the key."""
    revised = deepcopy(dict(definition))
    for slot, value in slots.items():
        *outer, last = split_key(slot)
        holder: Any = revised
        for key in outer:
            inner = dict(enumerate(holder)) if isinstance(holder, list) else holder
            found = inner.items() if isinstance(inner, dict) else ()
            holder = next((part for name, part in found if str(name) == key), None)
        if not isinstance(holder, dict):
            raise PyrulesError("This is not a part of the rule.", slot)
        if value is None:
            holder.pop(last, None)
        else:
            holder[last] = value
    return revised


def changed_slots(before: Mapping[str, Any], after: Mapping[str, Any]) -> dict[str, Any]:
    """The slots that turn one definition into the other."""
    return {key: after.get(key) for key in {**before, **after} if before.get(key) != after.get(key)}
