/** Any alphabet → plain small letters, for the page's searches. `pyrules/letters.py` is its twin. */

import { signal } from "@preact/signals";

const LETTERS_BEYOND_ASCII = /[^\P{L}a-z]+/gu;

/**
 * Spells letters in ASCII. It is fetched when such a letter is first met, and whatever was drawn
 * from `plainLetters` is then drawn again. Anything that keeps results has to depend on it.
 */
export const speller = signal<(letters: string) => string>();
let isAskedFor = false;

/** Without case, accents and apostrophes: “Bjørn’s Épée” is `bjorns epee`, and “Сила” `sila`. */
export function plainLetters(text: string): string {
  return text
    .normalize("NFC")
    .toLowerCase()
    .replace(LETTERS_BEYOND_ASCII, spellInAscii)
    .replace(/['’\p{Mn}]/gu, "")
    .toLowerCase();
}

/** Each word of `query` is somewhere in `text`. */
export function matches(query: string, text: string): boolean {
  if (!query) return true;
  const plain = plainLetters(text);
  return plainLetters(query)
    .split(/\s+/)
    .every((word) => plain.includes(word));
}

function spellInAscii(letters: string): string {
  if (!isAskedFor) void fetchSpeller();
  return speller.value?.(letters) ?? letters;
}

async function fetchSpeller(): Promise<void> {
  isAskedFor = true;
  // If the library fails to load, a search still finds exact spellings.
  speller.value = (await import("any-ascii").catch(() => undefined))?.default;
}
