import { jsonOf } from "../engine/json";
import type { Copy } from "../generated/protocol";
import { fileOf, type StoredSheet } from "../store";
import { noteShared } from "../store/arrivals";
import { LACKS_WAITING } from "../store/backup";
import { clip } from "../ui/wording";

const JSON_TYPE = "application/json";

/** A page can't tell whether a download was saved. */
export function saveFile(name: string, content: string | Blob, type = JSON_TYPE): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([content], { type }));
  link.download = name;
  link.click();
  setTimeout(URL.revokeObjectURL, 60_000, link.href);
}

export function saveJson(name: string, data: unknown): void {
  const stem = name.replace(/[^\p{L}\p{M}\p{N}]+/gu, "-").replace(/^-|-$/g, "");
  saveFile(`${clip(stem, 60) || "character"}.json`, `${jsonOf(data, 2)}\n`);
}

export function saveCopy(copy: Copy): void {
  noteShared([copy]);
  saveJson(String(copy.data.name ?? ""), fileOf(copy));
}

export async function saveSheet(sheet: StoredSheet): Promise<void> {
  await sheet.settled();
  saveCopy(sheet.copy());
  if (sheet.pending.peek().length) throw new Error(`A file was downloaded. ${LACKS_WAITING}`);
}

type Picker = (options: { suggestedName: string }) => Promise<FileSystemFileHandle>;

/**
 * Saves a JSON file in a way that tells whether it was saved, where the browser has one. Call it
 * straight from a tap.
 */
export async function saveConfirmed(
  name: string,
  content: Promise<string[]>,
): Promise<"saved" | "cancelled" | "unknown"> {
  const pick = (window as { showSaveFilePicker?: Picker }).showSaveFilePicker;
  const made = async () => new File(await content, name, { type: JSON_TYPE });
  try {
    if (pick) {
      const writer = await (await pick({ suggestedName: name })).createWritable();
      await writer.write(await made());
      await writer.close();
      return "saved";
    }
    // On a phone this offers "Save to Files". On a desktop it would offer no way to save.
    const files = [await made()];
    if (matchMedia("(pointer: coarse)").matches && navigator.canShare?.({ files })) {
      await navigator.share({ files });
      return "saved";
    }
  } catch (error) {
    if ((error as Error).name === "AbortError") return "cancelled";
    if (!["NotAllowedError", "SecurityError"].includes((error as Error).name)) throw error;
  }
  saveFile(name, await made());
  return "unknown";
}
