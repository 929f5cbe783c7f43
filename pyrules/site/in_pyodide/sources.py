"""The games' own files, for the editor to start from.

| Name           | Holds                        |
|----------------|------------------------------|
| `templates`    | `[{id, title, tagline}]`     |
| `templates/ID` | `{texts: {file name: text}}` |
| `sources/GAME` | The same, for a site's game  |
"""

import tomllib
from pathlib import Path

from pyrules.game import registry
from pyrules.game.reading.files import read_texts

from .bytecode import SITE_PACKAGES

TEMPLATES = SITE_PACKAGES / "pyrules" / "games" / "templates"


def source_data() -> dict[str, object]:
    games = {f"sources/{id}": Path(registry.folder_of(id)[0]) for id in registry.game_ids()}
    data: dict[str, object] = {name: {"texts": _texts(folder)} for name, folder in games.items()}
    listed = []
    for main in sorted(TEMPLATES.glob("*/game.toml")):
        id, about = main.parent.name, tomllib.loads(main.read_text("utf-8"))
        listed.append({"id": id, "title": about["title"], "tagline": about.get("tagline", "")})
        data[f"templates/{id}"] = {"texts": _texts(main.parent)}
    return data | {"templates": listed}


def _texts(folder: Path) -> dict[str, str]:
    return {Path(file).name: text for file, text in read_texts(folder).items()}
