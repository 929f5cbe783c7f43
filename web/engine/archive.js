// How Python's files get into Pyodide. Plain JavaScript, since the build runs it under Node too.

/** Pyodide's own packages are not published with the site, so its list of them is empty. */
export const OPTIONS = {
  lockFileContents: JSON.stringify({ info: { abi_version: "2026_0" }, packages: {} }),
  packageBaseUrl: "/",
  env: { PYTHONPATH: "/lib/python3.14", PYTHONDONTWRITEBYTECODE: "1" },
};

/**
 * Writes out an unzipped archive of pyrules/site/archives.py.
 * @param {import("pyodide").PyodideAPI["FS"]} fs
 * @param {Uint8Array} bytes
 */
export function unpack(fs, bytes) {
  let start = bytes.indexOf(10) + 1;
  /** @type {Record<string, number>} */
  const sizes = JSON.parse(new TextDecoder().decode(bytes.subarray(0, start)));
  let lastFolder = "";
  for (const [path, size] of Object.entries(sizes)) {
    const folder = `/${path.slice(0, path.lastIndexOf("/"))}`;
    if (folder !== lastFolder) fs.mkdirTree(folder);
    lastFolder = folder;
    fs.writeFile(`/${path}`, bytes.subarray(start, start + size), { canOwn: true });
    start += size;
  }
}
