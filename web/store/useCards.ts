import { useEffect, useState } from "preact/hooks";
import { onChange } from "./changes";
import type { Card } from "./database/layout";
import type { Kind } from "./kinds";
import { listCards } from "./library";
import { store } from "./store";

/** The library's cards of one kind, or of all, kept current. Those in the bin are among them. */
export function useCards(kind?: Kind, first: Card[] = []): Card[] {
  const [cards, setCards] = useState(first);
  useEffect(() => {
    const refresh = () => listCards(kind).then(setCards);
    refresh();
    return onChange(refresh);
  }, [kind, store.unsaved.value]);
  return cards;
}
