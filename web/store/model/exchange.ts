/** Links and backups, as one device makes them and another takes them in. */

import type { Character } from "../../generated/protocol";
import { type Expected, marksIn } from "./expected";
import type { Message, MortalTab } from "./world";

export async function linkFrom(tab: MortalTab, key: string): Promise<Message> {
  const copy = (await tab.store.open(key)).copy();
  await tab.noteLinked(copy);
  const request = { character: tab.fileOf<Character>(copy), base: "https://example.org/" };
  return {
    from: tab.device,
    text: (await tab.engine.call("files.link", request as never)) as string,
  };
}

export async function backupFrom(tab: MortalTab): Promise<Message> {
  return { from: tab.device, text: (await tab.makeBackup()).text.join("") };
}

/** The user takes the first choice and the first answers, which are said to lose nothing. */
export async function takeIn(tab: MortalTab, expected: Expected, { from, text }: Message) {
  for (const arrival of await tab.meet(await tab.readCopies(text))) {
    const { key, copy } = arrival;
    const { choices, questions } = await tab.compare(arrival);
    const [choice] = choices;
    if (!choice) continue;
    const answers = Object.fromEntries(questions.map(({ id, options }) => [id, options[0]]));
    const { undecided } = await tab.decide([{ arrival, choice, answers: answers as never }]);
    if (undecided.length) continue;
    const here = expected.on(tab.device, key);
    here.gone.clear();
    for (const mark of marksIn({ data: copy.data, filing: {} })) {
      if (expected.on(from, key).kept.has(mark)) here.kept.add(mark);
    }
  }
}
