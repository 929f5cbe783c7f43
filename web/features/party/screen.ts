/** An open GM's screen: the party's document, and a sheet for each member. */

import { computed, type Signal, signal } from "@preact/signals";
import { MAX_SEATS } from "../../generated/limits";
import type { Party, PartyRequest } from "../../generated/protocol";
import { documentKey, type OpenDocument, openSheet, type StoredSheet, store } from "../../store";
import { messageOf } from "../../ui/message";
import { nameOf } from "../../ui/wording";

/** More members than these are shown as a list, so that all stay in sight. */
export const MAX_CARDS = 6;

const EMPTY: Party = { name: "The party", members: {}, order: [], round: 0, acted: [] };

export interface Seat {
  /** It is undefined until the sheet is open. */
  sheet: Signal<StoredSheet | undefined>;
  /** Why it can't be opened. */
  error: Signal<unknown>;
  /** Resolves once there is something to draw. */
  drawable: Promise<void>;
}

export class Screen {
  readonly party = computed(() => this.document.data.value ?? EMPTY);
  /** The ids of the members who are shown, in turn order. An imported file may have more. */
  readonly seated = computed(() => this.party.value.order.slice(0, MAX_SEATS));
  /** The ids of the selected members. */
  readonly chosen = signal<string[]>([]);
  /** The member whose card was opened by a tap in the list, or "" after a tap closed it. */
  readonly opened = signal<string | undefined>(undefined);
  /** Why the last tap failed. */
  readonly problem = signal("");

  private readonly seats = new Map<string, Seat>();

  private constructor(
    readonly id: string,
    readonly document: OpenDocument<Party>,
  ) {}

  /** An id that the library lacks gives an empty party, which is stored with its first change. */
  static async open(id: string): Promise<Screen> {
    const screen = new Screen(id, await store.open<Party>(documentKey("party", id)));
    const members = screen.seated.peek();
    const { turn = members[0] } = screen.party.peek();
    for (const member of members) {
      const isFolded = members.length > MAX_CARDS && member !== turn;
      screen.seats.set(member, screen.openSeat(member, isFolded));
    }
    await Promise.all(members.map((member) => screen.seat(member).drawable));
    return screen;
  }

  /** Whether any member's sheet is still being opened. */
  isOpening(): boolean {
    const seats = this.seated.value.map((id) => this.seat(id));
    return seats.some(({ sheet, error }) => !sheet.value && !error.value);
  }

  /** Whether a member has only what their line draws, which is too little for a card. */
  isSummarized(id: string): boolean {
    return Boolean(this.seat(id).sheet.value?.views.drawn.value?.summaryOnly);
  }

  /** Works out the rest of a member's sheet, if it has only a summary. Never rejects. */
  async completeSheet(id: string): Promise<void> {
    await this.seat(id).sheet.peek()?.views.complete();
  }

  /** Completes and stores them all. It goes one at a time, so that a tap waits for one at most. */
  async completeSheets(leaving: AbortSignal): Promise<void> {
    const unstored = this.present().filter(({ sheet }) => !sheet.views.saved);
    for (const { id } of unstored) if (!leaving.aborted) await this.completeSheet(id);
    await store.sync(unstored.map(({ sheet }) => sheet.document.key));
  }

  seat(id: string): Seat {
    if (!this.seats.has(id)) this.seats.set(id, this.openSeat(id));
    return this.seats.get(id) as Seat;
  }

  /** The members whose sheets are open, in turn order. */
  present(): { id: string; sheet: StoredSheet }[] {
    return this.seated.value.flatMap((id) => {
      const sheet = this.seat(id).sheet.value;
      return sheet ? { id, sheet } : [];
    });
  }

  nameOf(id: string): string {
    const held = this.party.value.members[id]?.character;
    return nameOf(held ?? this.seats.get(id)?.sheet.value?.character.value ?? {});
  }

  /** Whether the member is a player's own sheet, at a live table. */
  isLive(id: string): boolean {
    return Boolean(this.document.version.value.exchange?.players[id]);
  }

  /** How many of the GM's changes the player's device has yet to confirm. */
  requestsWaitingFor(id: string): number {
    const requests = Object.values(this.document.version.value.exchange?.requests ?? {});
    return requests.filter(({ member }) => member === id).length;
  }

  /**
   * Rejects if it is refused, so that a form can show why. `tap` shows that in the dock instead.
   * The campaign with the id `saveTo` keeps the action's creature, in the same step.
   */
  act(action: PartyRequest["action"], saveTo?: string) {
    const { members, name } = this.party.peek();
    const library = this.seated.peek().filter((id) => members[id]?.source === "library");
    const joining = action.do === "add" ? (action.ids ?? []) : [];
    const keys = [...library, ...joining].map((id) => documentKey("character", id));
    if (saveTo) keys.push(documentKey("campaign", saveTo));
    this.problem.value = "";
    const request = { id: this.id, action, ...(saveTo && { save_to: saveTo }) };
    const all = [this.document.key, ...keys];
    if (action.do === "rename") return store.rename("party.act", request, all, name);
    return store.change("party.act", request, all);
  }

  tap(action: PartyRequest["action"]): Promise<unknown> {
    return this.report(this.act(action));
  }

  forgetCreature(campaign: string, id: string) {
    // The keys for a change to a campaign. The screen's is first, so that its Undo covers the
    // change.
    const keys = [this.document.key, documentKey("campaign", campaign)];
    return store.change("creatures.forget", { campaign, id }, keys);
  }

  undo(): void {
    this.report(store.undo(this.document.key));
  }

  redo(): void {
    this.report(store.redo(this.document.key));
  }

  private report(outcome: Promise<unknown>): Promise<unknown> {
    this.problem.value = "";
    return outcome.catch((error) => {
      this.problem.value = messageOf(error);
    });
  }

  private openSeat(id: string, summaryOnly = false): Seat {
    const [sheet, error] = [signal<StoredSheet>(), signal<unknown>()];
    const log = this.document.key;
    const drawable = new Promise<void>((resolve) => {
      const options = { log, summaryOnly, onWait: () => resolve() };
      const { members } = this.party.peek();
      // A companion is stored inside the member who holds it.
      const { holder = id, kind } = members[id] ?? {};
      const within = kind ? ["sheets", kind] : undefined;
      const opening =
        members[holder]?.source === "library"
          ? openSheet(documentKey("character", holder), { ...options, at: within })
          : openSheet(log, { ...options, at: ["members", holder, "character", ...(within ?? [])] });
      opening
        .then((open) => {
          const where = kind ? "with its character" : "in the library";
          if (!open) throw new Error(`This character is no longer ${where}.`);
          sheet.value = open;
        })
        .catch((reason) => {
          error.value = reason;
        })
        .finally(resolve);
    });
    return { sheet, error, drawable };
  }
}
