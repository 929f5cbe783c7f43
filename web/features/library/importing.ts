/** Imports files and pasted text. No stored document changes until the player has chosen. */

import type { VNode } from "preact";
import type { Copy } from "../../generated/protocol";
import { reasonsOf } from "../../shell/Reasons";
import { addCopies, readCopies } from "../../store";
import { type Arrival, meet } from "../../store/arrivals";
import type { Found } from "../../store/copies";
import { keyOfCopy, nounOf } from "../../store/kinds";

export type Source = File | string;

/** What other features add to an import. */
export interface Importers {
  isGamePart(source: Source): boolean;
  readGame(parts: Source[]): Promise<Copy>;
  /** The screen for a copy that came alone, if its kind has a screen of its own. */
  arrivalScreen(arrival: Arrival): Promise<VNode | undefined>;
}

export interface Report {
  added: Arrival[];
  same: Arrival[];
  differing: Arrival[];
  screens: VNode[];
  problems: string[];
}

export async function importAll(
  sources: Source[],
  importers: Importers,
  onProgress: (share: number) => void,
): Promise<Report> {
  const report: Report = {
    added: [],
    same: [],
    differing: [],
    screens: [],
    problems: [],
  };
  const parts = sources.filter(importers.isGamePart);
  // A game's folder may hold its schema and its project file too.
  const others = sources.filter((source) => !parts.includes(source) && !isAside(source, parts));
  const game = async (): Promise<Found> => ({
    copies: [await importers.readGame(parts)],
    problems: [],
    source: "file",
  });
  const reads = others.map((source) => ({ source, read: () => readCopies(source) }));
  if (parts.length) reads.unshift({ source: "", read: game });

  for (const [index, { source, read }] of reads.entries()) {
    const place = typeof source === "string" ? "" : `${source.name}: `;
    const complain = (problem: string) => report.problems.push(place + problem);
    try {
      const found = await read();
      const { copies, problems } = found;
      problems.forEach(complain);
      const backup = found.source === "backup";
      for (const round of rounds(copies)) {
        const arrivals = await meet({ ...found, copies: round }, (share) =>
          onProgress((index + share) / reads.length),
        );
        const added: Arrival[] = [];
        for (const arrival of arrivals) {
          const { copy, relation, problems } = arrival;
          const who = copies.length > 1 ? `${copy.data.name || `A ${nounOf(copy.kind)}`}: ` : "";
          for (const problem of problems) complain(who + problem);
          if (problems.length) continue;
          const screen = backup ? undefined : await importers.arrivalScreen(arrival);
          if (screen) report.screens.push(screen);
          else if (relation === "new") added.push(arrival);
          else report[relation === "same" ? "same" : "differing"].push(arrival);
        }
        await addCopies(
          added.map(({ copy }) => copy),
          { backedUp: backup },
        );
        report.added = report.added.concat(added);
      }
    } catch (error) {
      reasonsOf(error).forEach(complain);
    }
  }
  return report;
}

function isAside(source: Source, gameParts: Source[]): boolean {
  const name = typeof source === "string" ? "" : source.name;
  return gameParts.length > 0 && /^(\..*|game\.schema\.json|pyproject\.toml)$/i.test(name);
}

/** Splits copies into rounds with one copy of each document, so a second meets the first. */
function rounds(copies: Copy[]): Copy[][] {
  const seen = new Set<string>();
  const [firsts, repeats]: [Copy[], Copy[]] = [[], []];
  for (const copy of copies) {
    (copy.id && seen.has(keyOfCopy(copy)) ? repeats : firsts).push(copy);
    seen.add(keyOfCopy(copy));
  }
  return [firsts, repeats].filter(({ length }) => length);
}
