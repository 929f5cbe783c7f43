/** Searching a reference by words, in any of their forms and spellings. It needs no Python. */

import type { Article, Chapter, Reference } from "../../generated/protocol";
import { plainLetters, speller } from "../../ui/letters";

const MAX_BEST = 6;

/** Applied in order, to both text and query, so a stem need not be a real word. */
const REDUCTIONS: [RegExp, string][] = [
  [/(?<=..)ie[sd]$/, "y"],
  [/(?<=..[^s])s$/, ""],
  [/(?<=[aeiouy].*.)(ing|ed|ion|ment|ness)$/, ""],
  [/(?<=...)our/, "or"],
  [/(?<=..)tre$/, "ter"],
  [/(?<=...)e$/, ""],
  [/(?<=..)enc/, "ens"],
  [/(?<=...[iy])s(?=$|at)/, "z"],
  [/([^aeiou\d])\1/g, "$1"],
];

function stem(word: string): string {
  return REDUCTIONS.reduce((rest, [ending, shorter]) => rest.replace(ending, shorter), word);
}

/** Reduces each word to its stem, and puts a space before each. */
function stems(text: string): string {
  const words = plainLetters(text).match(/[\p{L}\p{N}]+/gu) ?? [];
  return words.map((word) => ` ${stem(word)}`).join("");
}

const indexed = new WeakMap<object, { plain: string; stemmed: string; speller: unknown }>();

function indexOf(part: object, text: () => string) {
  const kept = indexed.get(part);
  if (kept && kept.speller === speller.value) return kept;
  const index = { plain: plainLetters(text()), stemmed: stems(text()), speller: speller.value };
  indexed.set(part, index);
  return index;
}

function wordsOf({ label, note, clauses, figures, disagrees, house_rule }: Article): string {
  const lines = clauses.map(({ lead, pieces, when = [] }) =>
    [lead, ...[...pieces, ...when].map((piece) => piece.text)].join(" "),
  );
  const marks = [disagrees && `disagrees ${disagrees}`, house_rule && `house rule ${house_rule}`];
  return [label, note, ...lines, ...marks, figures?.head, figures?.rows].join(" ");
}

/** The query's stems, and a variant for each of the game's synonyms that applies. */
function readings(query: string, synonyms: string[][]): string[][] {
  const asked = `${stems(query)} `;
  const others = synonyms.flatMap((group) => {
    const phrases = group.map((phrase) => `${stems(phrase)} `);
    const used = phrases.find((phrase) => phrase.trim() && asked.includes(phrase));
    return used ? phrases.map((phrase) => asked.replace(used, phrase)) : [];
  });
  return [asked, ...others].map((each) => each.match(/ \S+/g) ?? []).filter((each) => each.length);
}

/** The found articles whose labels contain the query's words, shortest label first. */
export function bestNamed(found: Article[], { synonyms }: Reference, query: string): Article[] {
  const meant = readings(query, synonyms);
  const seen = new Set<string>();
  const named = found.filter(({ label }) => {
    const stemmed = stems(label);
    // List a label once. Articles that share one are usually next to each other anyway.
    if (seen.has(label)) return false;
    seen.add(label);
    return meant.some((words) => words.every((word) => stemmed.includes(word)));
  });
  return named.sort((one, other) => one.label.length - other.label.length).slice(0, MAX_BEST);
}

/** The chapters, cut down to the articles that hold every word of `query`. */
export function search({ chapters, synonyms }: Reference, query: string): Chapter[] {
  const typed = plainLetters(query).split(/\s+/).filter(Boolean);
  if (typed.length === 0) return chapters;
  const meant = readings(query, synonyms);
  const matches = (part: object, text: () => string) => {
    const { plain, stemmed } = indexOf(part, text);
    if (typed.every((word) => plain.includes(word))) return true;
    return meant.some((words) => words.every((word) => stemmed.includes(word)));
  };
  return chapters.flatMap((chapter) => {
    const topics = chapter.topics.flatMap((topic) => {
      const articles = topic.articles.filter((one) =>
        matches(one, () => `${topic.title} ${wordsOf(one)}`),
      );
      const listed = matches(topic, () => String(topic.figures?.rows ?? ""));
      const figures = listed ? topic.figures : undefined;
      return articles.length > 0 || listed ? [{ ...topic, articles, figures }] : [];
    });
    return topics.length > 0 ? [{ ...chapter, topics }] : [];
  });
}
