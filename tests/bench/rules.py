"""Change one input and read every value, in the browser, beside two JavaScript engines."""

import json
from pathlib import Path
from statistics import median

from pyrules.site.cache import cached_folder, fingerprint
from pyrules.site.toolchain import node_program, read_folder, run, web_folder, write_folder
from tests.bench.inputs import chain, chain_game
from tests.bench.rig import Row

PEERS = Path(__file__).with_name("peers")

# Ours runs through the Python API, in the page's thread as the peers do.
OURS = """async (wheels) => {
  const {loadPyodide} = await import(new URL(wheels.shift(), location.href));
  const pyodide = await loadPyodide();
  for (const wheel of wheels) {
    pyodide.unpackArchive(await (await fetch(wheel)).arrayBuffer(), "wheel");
  }
  const load = pyodide.runPython(`
import json, pyrules

def load(text):
    game = json.loads(text)
    sheet = pyrules.Sheet({"format": 1, "game": game["id"], "game_file": game})
    return lambda x0: sum(sheet.what_if(x0=x0).values().values()) - x0

load`);
  peers.pyrules = (_, game) => load(game);
}"""
TIME = """([peer, rules, game]) => {
  const change = peers[peer](rules, game);
  const sum = change(3);
  const times = [];
  const deadline = performance.now() + 1500;
  while (times.length < 3 || performance.now() < deadline) {
    // In batches, since the page's clock is too coarse for the fastest.
    const start = performance.now();
    let changes = 0;
    do change(4 + times.length + changes++); while (performance.now() < start + 20);
    times.push((performance.now() - start) / changes);
  }
  return [sum, times];
}"""


def peers_script():
    sources = read_folder(PEERS)

    def bundle(folder):
        write_folder(folder, sources)
        npm = node_program("npm")
        run("fetch the peers", npm, "ci", "--ignore-scripts", folder=folder)
        esbuild = (npm, "exec", "--no", "--", "esbuild", folder / "peers.js", "--bundle")
        run("bundle the peers", *esbuild, f"--outfile={folder / 'out.js'}", folder=web_folder())

    return (cached_folder("peers", fingerprint(sources), bundle) / "out.js").read_bytes()


def measure(rig):
    page_files = {"peers.js": peers_script(), "peers.html": b'<script src="peers.js"></script>'}
    host = rig.serve(rig.host.site | page_files)
    with rig.profile() as context:
        page = context.new_page()
        page.goto(f"{host.url}peers.html")
        loader = [path for path in host.site if path.endswith("/pyodide.mjs")]
        page.evaluate(OURS, loader + [path for path in host.site if path.startswith("wheels/")])
        for count in (300, 3000):
            given = [chain(count), json.dumps(chain_game(count))]
            names = ("pyrules", "Publicodes", "HyperFormula")
            sums, times = zip(*(page.evaluate(TIME, [name, *given]) for name in names), strict=True)
            assert len(set(sums)) == 1, f"the engines disagree: {sums}"
            ours, publicodes, hyperformula = map(median, times)
            yield Row(
                f"Change an input, read {count:,} rules",
                "20× faster than Publicodes",
                f"{publicodes / ours:.1f}× ({ours:.1f} ms against {publicodes:,.1f} ms; "
                f"HyperFormula {hyperformula:.1f} ms)",
                publicodes / ours >= 20,
            )
