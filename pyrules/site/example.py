"""Our wheel, and a small page that installs it in the stock way.

The page is the example for other people's pages, and the baseline of the start-up benchmark.
"""

from pyrules.site.engine import Engine
from pyrules.site.pages import page
from pyrules.site.runtime import pyodide_files, pyodide_path, wheels_folder
from pyrules.site.toolchain import Files, read_folder
from pyrules.site.wheel import WHEEL_NAME

# The installer, and what only Markdown, merging, CSV and the editor use. All are still published.
_NOT_NEEDED = (
    "micropip-",
    "charset_normalizer-",
    "diff_match_patch-",
    "markdown_it_py-",
    "mdurl-",
    "tomlkit-",
)


def micropip_example(engine: Engine) -> Files:
    wheels = read_folder(wheels_folder()) | {WHEEL_NAME: engine.wheel}
    wheels = {f"wheels/{name}": content for name, content in wheels.items()}
    needed = [path for path in wheels if not path.removeprefix("wheels/").startswith(_NOT_NEEDED)]
    installer = next(path for path in wheels if path.startswith("wheels/micropip-"))
    html = page(
        "pages/micropip.html",
        {"script-src": "'wasm-unsafe-eval'"},
        pyodide=pyodide_path(),
        micropip=installer,
        wheels=" ".join(needed),
    )
    stock = pyodide_files(
        "pyodide.mjs",
        "pyodide.asm.mjs",
        "pyodide.asm.wasm",
        "pyodide-lock.json",
        "python_stdlib.zip",
    )
    return {"micropip.html": html, "sample.json": engine.sample} | wheels | stock
