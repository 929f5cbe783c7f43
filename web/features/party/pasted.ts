/** Characters that were pasted or chosen on a GM's screen, each with the member that it is a copy of. */

import { engine } from "../../engine";
import type { Character } from "../../generated/protocol";
import { reasonsOf } from "../../shell/Reasons";
import { fileOf, readCopies } from "../../store";
import { type Arrival, compare, meet } from "../../store/arrivals";
import { nameOf } from "../../ui/wording";
import type { Screen } from "./screen";

export interface Pasted {
  newcomers: Arrival[];
  /** Copies of characters that are on the screen already. */
  kin: Arrival[];
  problems: string[];
}

export async function readPasted(screen: Screen, sources: (string | File)[]): Promise<Pasted> {
  const pasted: Pasted = { newcomers: [], kin: [], problems: [] };
  if (!sources.length) return pasted;
  const arrivals: Arrival[] = [];
  for (const source of sources) {
    const place = typeof source === "string" ? "" : `${source.name}: `;
    const found = await charactersIn(source).catch((error) => ({
      sound: [],
      problems: reasonsOf(error),
    }));
    arrivals.push(...found.sound);
    pasted.problems.push(...found.problems.map((problem) => place + problem));
  }
  if (!arrivals.length) throw new Error(pasted.problems.join(" "));

  const party = screen.party.peek();
  const characters = arrivals.map(({ copy }) => fileOf<Character>(copy));
  for (const { index, member } of await engine.call("party.match", { party, characters })) {
    const arrival = arrivals[index] as Arrival;
    if (!member) pasted.newcomers.push(arrival);
    else if (party.members[member]?.source === "library") pasted.kin.push(arrival);
    else {
      const onScreen = { ...arrival, key: screen.document.key, member };
      pasted.kin.push({ ...onScreen, relation: (await compare(onScreen)).relation });
    }
  }
  return pasted;
}

async function charactersIn(source: string | File) {
  const found = await readCopies(source);
  const copies = found.copies.filter(({ kind, binned }) => kind === "character" && !binned);
  if (!copies.length && !found.problems.length) throw new Error("There is no character in this.");
  const arrivals = await meet({ ...found, copies });
  const refused = arrivals.flatMap(({ copy, problems }) =>
    problems.map((problem) => `${nameOf(copy.data)}: ${problem}`),
  );
  const sound = arrivals.filter(({ problems }) => !problems.length);
  return { sound, problems: [...found.problems, ...refused] };
}
