/** Addresses live in the fragment, `#/ROUTE/PART/…`, so that any static host serves them all. */

import { signal } from "@preact/signals";
import type { VNode } from "preact";
import { type Place, PlaceContext } from "../ui/place";
import { guardTaps } from "../ui/taps";
import { Failure, Lost } from "./Failure";
import { replaceAddress, startHistory } from "./history";
import { closeOverlay } from "./overlay";

/** Gives the page for an address. One that has to wait for Python shows something `meanwhile`. */
export type Route = (parts: string[], meanwhile: (page: VNode) => void) => Promise<VNode>;

/** What is drawn. `visit` counts navigations. */
export const shown = signal<{ visit: number; page?: VNode }>({ visit: 0 });

let visits = 0;
let routes: Record<string, Route>;
let onShown: () => void;
let place = signal<Place>({});
let stopScrolling = () => {};

/** Resolves once there is something to draw. */
export function startRouter(all: Record<string, Route>): Promise<void> {
  routes = all;
  guardTaps(document);
  return new Promise((resolve) => {
    onShown = resolve;
    startHistory({
      leaving: () => ({ values: place.peek(), scroll: scrollY }),
      arrived({ values, scroll }, newAddress) {
        if (newAddress) {
          closeOverlay();
          place = signal(values);
          visit(scroll);
        } else {
          place.value = values;
          returnTo(scroll);
        }
      },
    });
  });
}

/** Opens the present address afresh. */
export function revisit(): void {
  visit(0);
}

async function visit(scroll: number): Promise<void> {
  const visit = ++visits;
  const show = (page: VNode) => {
    if (visit !== visits) return;
    shown.value = {
      visit,
      page: <PlaceContext.Provider value={place}>{page}</PlaceContext.Provider>,
    };
    returnTo(scroll);
    onShown();
  };
  const [name = "", ...parts] = location.hash.replace(/^#\/?/, "").split("/").map(decodePart);
  const route = Object.hasOwn(routes, name) ? routes[name] : undefined;
  try {
    show(route ? await route(parts, show) : <Lost />);
  } catch (error) {
    show(<Failure title="This can’t be opened" error={error} />);
  }
}

/** Keeps scrolling to `scroll` as the page grows, until it gets there or the reader acts. */
function returnTo(scroll: number): void {
  stopScrolling();
  const listening = new AbortController();
  const growth = new ResizeObserver(() => {
    scrollTo(0, scroll);
    if (scrollY >= scroll - 1) stopScrolling();
  });
  stopScrolling = () => {
    growth.disconnect();
    listening.abort();
  };
  growth.observe(document.body);
  for (const act of ["wheel", "pointerdown", "keydown"]) {
    addEventListener(act, stopScrolling, { signal: listening.signal, passive: true });
  }
}

export function addressOf(...parts: string[]): string {
  return `#/${parts.map((part) => encodeURIComponent(part)).join("/")}`;
}

export function go(...parts: string[]): void {
  location.hash = addressOf(...parts);
}

/** Gives the page that is showing a new address, for a reload to come back to. */
export function readdress(...parts: string[]): void {
  if (shown.peek().visit === visits) replaceAddress(addressOf(...parts));
}

function decodePart(part: string): string {
  try {
    return decodeURIComponent(part);
  } catch {
    return part; // A stray percent sign, from the words after a link.
  }
}
