/** Takes a sheet's data or its card, which spell its kind differently. */
export function nameOf(sheet: { name?: string; sheet_kind?: string; sheetKind?: string }): string {
  const kind = sheet.sheet_kind || sheet.sheetKind || "character";
  return sheet.name?.trim() || `Unnamed ${kind.replaceAll("_", " ")}`;
}

export function countText(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** At most `length` characters, with no emoji cut in half: Python refuses such text. */
export function clip(text: string, length: number): string {
  return [...text.slice(0, 2 * length)].slice(0, length).join("");
}

/** A moment in the reader's own zone. Text that is no date is shown as it stands. */
export function dateText(moment: number | string): string {
  const date = new Date(moment);
  if (Number.isNaN(date.getTime())) return String(moment);
  return date.toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
}

const MINUTE = 60_000;
const UNITS = [
  ["year", 365 * 24 * 60 * MINUTE],
  ["month", 30 * 24 * 60 * MINUTE],
  ["day", 24 * 60 * MINUTE],
  ["hour", 60 * MINUTE],
  ["minute", MINUTE],
] as const;

export function ago(time: number): string {
  const passed = Date.now() - time;
  const [unit, length] = UNITS.find(([, length]) => passed >= length) ?? [];
  return unit && length ? `${countText(Math.floor(passed / length), unit)} ago` : "just now";
}
