"""Our code as the page runs it: installed under Pyodide, compiled, and packed with its runtime.

What ordinary play imports goes in the archives that the worker starts from. It fetches each of the
others when a module in it is first imported. The runtime's archives hold nothing of ours, so that
they stay in players' caches when we change.
"""

import json
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from pydantic_core import to_json

from pyrules.files import schemas
from pyrules.game.registry import ENTRY_POINTS
from pyrules.site import archives
from pyrules.site.additions import NOTHING, Additions
from pyrules.site.archives import SITE_PACKAGES, archive, deferred_modules, module_name, unarchive
from pyrules.site.cache import cached_folder, fingerprint
from pyrules.site.runtime import STEPS, compiled_runtime, run_step
from pyrules.site.toolchain import Files, announce, read_folder, write_folder
from pyrules.site.wheel import WHEEL_NAME, browser_wheel

_PACKAGE = f"{SITE_PACKAGES}/pyrules"
_PLAN = f"{SITE_PACKAGES}/pyrules_worker.json"
_RECIPE = (Path(__file__), Path(archives.__file__))


class Engine(NamedTuple):
    key: str
    """Changes whenever a computed view could."""
    wheel: bytes
    game_wheels: Files
    boot: list[Path]
    later: list[Path]
    data: Files
    """What the page reads before Python is up, by published path."""
    schemas: Files
    """Files and editors name these, so their paths never change."""
    sample: bytes
    """A character that the wheel alone can open."""


def build_engine(additions: Additions = NOTHING) -> Engine:
    wheel = browser_wheel()
    recipe = fingerprint(compiled_runtime().name, *(path.read_bytes() for path in _RECIPE))
    key = fingerprint(wheel, recipe, read_folder(STEPS))
    ours = shipped = cached_folder("engine", key, lambda out: _pack_wheel(wheel, recipe, out))
    if additions != NOTHING:
        key = fingerprint(key, additions.wheels, *additions.games, *additions.games.values())
        ours = cached_folder(
            "engine", key, lambda out: _pack_additions(shipped, recipe, additions, out)
        )
    folders = (_split_runtime(_boot_files(shipped), recipe), ours)
    return Engine(
        key,
        wheel,
        additions.wheels,
        boot=[file for folder in folders for file in sorted(folder.glob("boot/*"))],
        later=[file for folder in folders for file in sorted(folder.glob("later/*"))],
        data={f"data/{key}/{name}": text for name, text in read_folder(ours / "data").items()},
        schemas=read_folder(shipped / "published"),
        sample=min(shipped.glob("data/samples/*/*.json")).read_bytes(),
    )


def _pack_wheel(wheel: bytes, recipe: str, out: Path) -> None:
    announce("Packing the rules engine")
    ours = _prepare_package({}, {WHEEL_NAME: wheel}, out)
    (out / "whole").write_bytes(archive(ours))
    trace = run_step("rehearse an edit", "trace", [compiled_runtime() / "whole", out / "whole"])
    (out / "boot.json").write_text(trace)
    _split_ours(ours, _boot_files(out), recipe, [], out)
    published = {
        f"schemas/{name}.json": to_json(each, indent=2) for name, each in schemas().items()
    }
    write_folder(out / "published", published)


def _pack_additions(shipped: Path, recipe: str, additions: Additions, out: Path) -> None:
    """Starts from the packed wheel, so that a designer's every save costs little."""
    announce("Packing the games")
    outdated = ["_prebuilt/games."]
    for game in additions.games:
        outdated += [f"games/{game}/", f"_prebuilt/game.{game}."]
    replaced = tuple(f"{_PACKAGE}/{start}" for start in outdated)
    packed = unarchive((shipped / "whole").read_bytes())
    files = {path: content for path, content in packed.items() if not path.startswith(replaced)}
    for game, texts in additions.games.items():
        files |= {f"{_PACKAGE}/games/{game}/{name}": text for name, text in texts.items()}
    ours = _prepare_package(files, additions.wheels, out) | _advertisement(additions.entry_points)
    packages = sorted({module.partition(".")[0] for module in additions.entry_points.values()})
    _split_ours(ours, _boot_files(shipped), recipe, packages, out)


def _prepare_package(files: Files, wheels: Files, out: Path) -> Files:
    """Our package, once `wheels` are installed beside `files`. The page's data goes to `out`."""
    with TemporaryDirectory() as name:
        work = Path(name)
        write_folder(work, wheels | {"given": archive(files)})
        given = [compiled_runtime() / "whole", work / "given"]
        run_step("prepare the rules engine", "prepare", given, work=work)
        write_folder(out / "data", read_folder(work / "data"))
        return read_folder(work / "files")


def _advertisement(entry_points: dict[str, str]) -> Files:
    """A distribution with no code, by which the games of wheels are known before they install."""
    folder = f"{SITE_PACKAGES}/pyrules_site_games-0.dist-info"
    lines = [
        f"[{ENTRY_POINTS}]",
        *(f"{game} = {package}" for game, package in entry_points.items()),
    ]
    return {
        f"{folder}/METADATA": b"Metadata-Version: 2.4\nName: pyrules-site-games\nVersion: 0\n",
        f"{folder}/entry_points.txt": "\n".join(lines).encode(),
    }


def _boot_files(shipped: Path) -> set[str]:
    return set(json.loads((shipped / "boot.json").read_bytes()))


def _split_ours(files: Files, boot: set[str], recipe: str, wheels: list[str], out: Path) -> None:
    """Our archives, the first with the plan by which the worker finds any module that it lacks."""
    later = deferred_modules(files, boot, "pyrules-later")
    plan = json.loads((_split_runtime(boot, recipe) / "plan.json").read_bytes())
    plan |= _plan(later) | {"wheels": wheels}
    # Games come ready-made, and the editor reads their files and the templates as the site's data.
    first = {
        path: content
        for path, content in files.items()
        if path in boot or not (path.endswith(".pyc") or path.startswith(f"{_PACKAGE}/games/"))
    }
    _write_archives(out / "boot", {"pyrules": first | {_PLAN: json.dumps(plan).encode()}})
    _write_archives(out / "later", later)


def _split_runtime(boot: set[str], recipe: str) -> Path:
    def split(folder: Path) -> None:
        files = unarchive((compiled_runtime() / "whole").read_bytes())
        first = {path: content for path, content in files.items() if path in boot}
        native = {path: first.pop(path) for path in files if path.endswith(".so")}
        later = deferred_modules(files, boot, "library-later")
        later["library-later"] |= {path: files[path] for path in files if path.endswith("METADATA")}
        _write_archives(folder / "boot", {"native": native, "library": first})
        _write_archives(folder / "later", later)
        (folder / "plan.json").write_text(json.dumps(_plan(later)))

    runtime = sorted(path for path in boot if not path.startswith(_PACKAGE))
    return cached_folder("archives", fingerprint(recipe, *runtime), split)


def _plan(later: dict[str, Files]) -> dict[str, list[str]]:
    return {
        name: [module_name(path) for path in files if path.endswith(".pyc")]
        for name, files in later.items()
    }


def _write_archives(folder: Path, parts: dict[str, Files]) -> None:
    write_folder(folder, {name: archive(files) for name, files in parts.items()})
