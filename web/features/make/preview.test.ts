import { signal } from "@preact/signals";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import type { DraftPreview, Mark } from "../../generated/protocol";
import type { LiveSheet } from "../../store/live";
import { OUTDATED_MS, Previewer, REVIEW_PAUSE_MS, type Subject, TYPING_PAUSE_MS } from "./preview";
import type { Files } from "./session";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

const MISTAKE = { message: "Wrong" } as Mark;
const wait = (ms: number) => vi.advanceTimersByTimeAsync(ms);

/** Its Python takes `delays[text]` to answer, and finds a mistake in the text "bad". */
function editor(working?: Files, delays: Record<string, number> = {}) {
  const asked: (Subject & { text?: string })[] = [];
  const history = signal({ done: [] as number[] });
  const previewer = new Previewer({
    async preview({ text = "" }, subject) {
      asked.push({ text, ...subject });
      if (delays[text]) await new Promise((resolve) => setTimeout(resolve, delays[text]));
      const reply = text === "bad" ? { marks: [MISTAKE] } : { marks: [], sheet: { name: text } };
      return { samples: [], ...reply } as DraftPreview;
    },
    review: async () => ({ marks: [], examples: [] }),
    liveSheet: (opened) => ({ character: signal(opened), history }) as unknown as LiveSheet,
    keepWorking: (files) => {
      working = files;
    },
    lastWorking: () => working,
  });
  async function type(text: string, ms = TYPING_PAUSE_MS + REVIEW_PAUSE_MS) {
    previewer.setFiles({ text }, true);
    await wait(ms);
  }
  const shown = () => previewer.state.value.sheet?.character.value.name;
  return { previewer, asked, history, type, shown };
}

test("a burst of keys is previewed once", async () => {
  const { asked, type } = editor();
  await type("a");
  await type("ab", TYPING_PAUSE_MS - 1);
  await type("abc");
  expect(asked.map(({ text }) => text)).toEqual(["a", "abc"]);
});

test("a form's edit is previewed with no second pause", async () => {
  const { previewer, type, shown } = editor();
  await type("a");
  previewer.setFiles({ text: "b" }, false);
  await wait(0);
  expect(shown()).toBe("b");
});

test("a mistake is marked, and the last sheet that worked stays, after a reload too", async () => {
  const { previewer, type, shown } = editor();
  await type("good");
  await type("bad");
  expect(previewer.state.value).toMatchObject({ broken: true, marks: [MISTAKE] });
  expect(shown()).toBe("good");

  const reloaded = editor({ text: "good" });
  await reloaded.type("bad");
  expect([reloaded.shown(), reloaded.previewer.state.value.broken]).toEqual(["good", true]);
});

test("a slow answer is dropped once the text has changed, and stale marks come down", async () => {
  const { previewer, type, shown } = editor(undefined, { slow: 5 * OUTDATED_MS });
  await type("bad");
  await type("slow", OUTDATED_MS);
  expect(previewer.state.value.marks).toBeUndefined();
  await type("quick", 10 * OUTDATED_MS);
  expect([shown(), previewer.state.value.marks]).toEqual(["quick", []]);
});

test("what was done on the sheet outlasts edits, until another character is chosen", async () => {
  const { previewer, asked, history, type } = editor();
  await type("a");
  history.value = { done: [1] };
  await type("b");
  history.value = { done: [] };
  await type("c");
  previewer.choose({ sample: "wren" });
  await wait(0);
  expect(asked.map(({ character }) => character?.name)).toEqual([undefined, "a", "b", undefined]);
});
