/**
 * Whether a document exists, is in the bin, and has each tag. Lineage covers none of these.
 *
 * Each mark counts how often it has been switched, so an odd count means on. Two devices agree by
 * taking the higher count of each, which needs no clock and never clashes.
 */

import { type Filing, UNLINKED } from "../../../store/history/version";

export type Marks = Record<string, number>;

export const [EXISTS, BINNED] = ["exists", "binned"];
const TAG = "#";

export function isOn(marks: Marks, name: string): boolean {
  return (marks[name] ?? 0) % 2 === 1;
}

export function switched(marks: Marks, name: string, on: boolean): Marks {
  return isOn(marks, name) === on ? marks : { ...marks, [name]: (marks[name] ?? 0) + 1 };
}

export function highestMarks(all: Marks[]): Marks {
  const ascending = all.flatMap((marks) => Object.entries(marks)).sort(([, a], [, b]) => a - b);
  return Object.fromEntries(ascending);
}

export function tagsIn(marks: Marks): string[] {
  return Object.keys(marks)
    .filter((name) => name.startsWith(TAG) && isOn(marks, name))
    .map((name) => name.slice(TAG.length));
}

/** With whatever has been switched here since. A document that is gone has no `filing`. */
export function marksFor(before: Marks, filing?: Filing, data: object = {}): Marks {
  if (!filing) return switched(before, EXISTS, false);
  const { tags = [], binned } = filing;
  let marks = switched(switched(before, EXISTS, true), BINNED, Boolean(binned));
  for (const tag of [...tagsIn(before), ...tags]) {
    marks = switched(marks, TAG + tag, tags.includes(tag));
  }
  // A copy that came by link lacks these parts, and has the lineage of one that has them. Their
  // marks tell a copy that never had one from a copy whose user removed it.
  for (const part of UNLINKED) marks = switched(marks, part, part in data);
  return marks;
}

/** The parts that a copy with the marks `one` has yet to get from a copy with `other`. */
export function partsLacking(one: Marks, other: Marks): string[] {
  return UNLINKED.filter(
    (part) => !isOn(one, part) && isOn(other, part) && (one[part] ?? 0) < (other[part] ?? 0),
  );
}

/** A part comes and goes with a version, so until that is here its mark stays as in `own`. */
export function withOwnParts(marks: Marks, own: Marks): Marks {
  const entries = Object.entries(marks).flatMap(([name, count]) => {
    const isAhead = UNLINKED.includes(name) && isOn(marks, name) !== isOn(own, name);
    const kept = isAhead ? own[name] : count;
    return kept ? [[name, kept]] : [];
  });
  return Object.fromEntries(entries);
}
