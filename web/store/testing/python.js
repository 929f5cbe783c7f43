/** The real rules engine, in the project's own Python, behind the page's one entry. */

import { spawn } from "node:child_process";
import { createInterface } from "node:readline";

const SERVE = `
import sys
from pyrules.bridge import handle
for line in sys.stdin:
    print(handle(line), flush=True)
`;

export function startPython() {
  const program = process.platform === "win32" ? ".venv/Scripts/python" : ".venv/bin/python";
  const child = spawn(program, ["-X", "utf8", "-c", SERVE], {
    cwd: new URL("../../..", import.meta.url),
    stdio: ["pipe", "pipe", "inherit"],
  });
  const waiting = [];
  createInterface(child.stdout).on("line", (line) => waiting.shift()(JSON.parse(line)));
  return {
    ask(op, request) {
      child.stdin.write(`${JSON.stringify({ op, request })}\n`);
      return new Promise((resolve) => waiting.push(resolve));
    },
    stop: () => child.stdin.end(),
  };
}
