/**
 * What devices publish at a live table, by slot. These types say what is sent. What arrives may be
 * anything, and Python checks it.
 */

import type { CampaignFile, Copy, Scene, SharedRoll } from "../../../generated/protocol";
import type { Receipt, Request } from "../../../store/exchange/exchange";
import type { SentRequest } from "./sealing";

/** Raise this when a device on the previous release could no longer understand the messages. */
export const PROTOCOL = 1;

export type Rolls = Record<string, SharedRoll>;

/** A shared sheet has one slot for the GM, and one of the same name for each player. */
export type SheetSlot = `sheet ${string}`;

export interface GmSlots {
  campaign: { data: CampaignFile; lineage: Copy["lineage"] };
  state: {
    protocol: number;
    scene: Scene;
    rolls: Rolls;
    /** The players' names, by their public keys. */
    players: Record<string, string>;
    requests: Record<string, SentRequest>;
    /** The receipt for each player's requests, by the player's public key. */
    receipts: Record<string, Receipt>;
    /** The ids of the sheets that are shared, by their slots. */
    sheets?: Record<string, string>;
    ended?: true;
  };
  [sheet: SheetSlot]: {
    /** With its lineage, and without the campaign's rules. */
    character: Record<string, unknown>;
    rolls: Rolls;
    receipts: Record<string, Receipt>;
  };
  /** Under a former secret: the new one, encrypted for each player who stays. */
  moved: Record<string, string>;
}

export interface PlayerSlots {
  /** The parts of the character that are large and seldom change. */
  bulk: object | null;
  /** Null once the player has left. */
  state: {
    protocol: number;
    character: Record<string, unknown>;
    /** The hash of the bulk that completes it. */
    bulk: string;
    rolls: Rolls;
    /** The receipt for the GM's requests. */
    receipt?: Receipt;
    /** Moves aimed at other members, for the GM's device to make. */
    requests: Record<string, SentRequest>;
  } | null;
  [sheet: SheetSlot]: { rolls: Rolls; requests: Record<string, Request> };
}

/** A player's id on the GM's screen. */
export function memberOf(author: string): string {
  return `player-${author.slice(0, 24)}`;
}

export function checkProtocol({ protocol }: { protocol: number }): void {
  if (protocol > PROTOCOL)
    throw new Error("Their release of pyrules is newer. Update this page to follow them.");
}
