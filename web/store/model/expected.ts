/**
 * What the user may count on. Every change writes a mark that no other has, such as `c12`: as a
 * counter's label, a word of the notes, a tag or a house rule's label. So what is lost or done twice
 * can be counted.
 */

import { expect } from "vitest";
import type { CampaignFile, Character, Party } from "../../generated/protocol";
import type { Version } from "../history/version";
import type { Device } from "./world";

export function marksIn({ data, filing }: Pick<Version, "data" | "filing">): string[] {
  const { counters = {}, notes = "" } = (data ?? {}) as Character;
  const { house_rules: rules = {} } = (data ?? {}) as CampaignFile;
  const labels = Object.values({ ...counters, ...rules }).map(({ label }) => label);
  return [...labels, ...(notes.match(/w\d+/g) ?? []), ...(filing.tags ?? [])];
}

/** The one value of a character or a screen that both devices set, so that their changes clash. */
function contestedIn(data: unknown): string {
  const { overrides, members } = data as Character & Partial<Party>;
  return String(members ? members.ann?.initiative : overrides?.success_target?.value);
}

/** Of one document on one device. */
class Marks {
  /** Acknowledged, and not undone since. */
  readonly kept = new Set<string>();
  /** Undone, and nothing has happened since that could bring them back. */
  readonly gone = new Set<string>();
  /** The counters that were added here, in the order in which their jobs were taken. */
  readonly taken: string[] = [];
  /** What the contested value was last set to, while no other device can have seen that. */
  unsent?: string;
}

export class Expected {
  private count = 0;
  private readonly marks = new Map<Device, Record<string, Marks>>();

  newMark(kind: "c" | "w" | "t" | "h" | ""): string {
    return `${kind}${++this.count}`;
  }

  on(device: Device, key: string): Marks {
    const documents = this.marks.get(device) ?? {};
    this.marks.set(device, documents);
    documents[key] ??= new Marks();
    return documents[key];
  }

  /** The user chose to take these back, and that may reach any device. */
  release(key: string, marks: string[]): void {
    for (const device of this.marks.keys()) {
      for (const mark of marks) this.on(device, key).kept.delete(mark);
    }
  }

  /** After an Undo, or once a copy has left, the contested values may rightly change. */
  forgetUnsent(device: Device): void {
    for (const marks of Object.values(this.marks.get(device) ?? {})) marks.unsent = undefined;
  }

  check(device: Device, key: string, version: Version): void {
    const { kept, gone, taken, unsent } = this.on(device, key);
    if (unsent) expect(contestedIn(version.data), "overwritten").toBe(unsent);
    const found = marksIn(version);
    const counters = found.filter((mark) => mark.startsWith("c"));
    expect(
      [...kept].filter((mark) => !found.includes(mark)),
      "lost",
    ).toEqual([]);
    expect(counters, "done twice").toEqual([...new Set(counters)]);
    expect(
      found.filter((mark) => gone.has(mark)),
      "not undone",
    ).toEqual([]);
    const inOrder = taken.filter((mark) => kept.has(mark));
    const done = version.history.done.map(({ label }) => label.split(":")[0] as string);
    expect(
      done.filter((mark) => inOrder.includes(mark)),
      "order",
    ).toEqual(inOrder);
  }
}
