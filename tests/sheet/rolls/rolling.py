"""Rolling with real dice, so that a test says how they fall."""

import json

from pyrules.bridge import handle


def rolled(sheet, path, own="", **more):
    """Keywords are further groups' faces, or else keys of the action."""
    keys = {key: more.pop(key) for key in ("against", "answers", "bonus") if key in more}
    return sheet.act({"do": "move", "path": path, "entered": {"roll": own, **more}, **keys})


def said(result):
    return [note.text for note in result.notes]


def modified(sheet, to, label="Spell", **keys):
    return sheet.act({"do": "modifier", "modifier": {"label": label, "to": to, **keys}}).sheet


def ask(op, sheet, **request):
    request["character"] = sheet.character
    reply = json.loads(handle(json.dumps({"op": op, "request": request})))
    assert "ok" in reply, reply
    return reply["ok"]


def exact(chances):
    return {chance["id"]: chance["exact"] for chance in chances}
