/** What can be queued. A job is plain JSON, so that it can wait in storage for any tab. */

import { Refusal } from "../../engine";
import type { Way } from "../../engine/patches";
import type { Changed, Copy, Operations, TakeRequest } from "../../generated/protocol";
import type { Exchange, Receipt, Request } from "../exchange/exchange";
import type { Filing } from "../history/version";

export type Action = Operations["sheet.act"]["request"]["action"];

/** The operations that answer with a change to documents. */
export type ChangeOp = {
  [Op in keyof Operations]: Operations[Op]["reply"] extends Changed ? Op : never;
}[keyof Operations];

/** The text at `at` in a document, as it was typed `over` the one that its field showed. */
export interface TypedText {
  at: string[];
  text: string;
  over?: string;
}

/** What the user chose for one copy that arrived. */
export interface Reception
  extends Pick<TakeRequest, "copy" | "source" | "member" | "answers" | "joining"> {
  /** The document that it is compared with. */
  key: string;
  choice: TakeRequest["choice"] | "mine";
  /** The stamp that the document had when the user chose. Only that version is replaced whole. */
  seen: string;
  isOlder: boolean;
  ancestors?: Copy[];
  /** The documents that are to follow a campaign or a game. */
  followers?: string[];
}

/** On a document at a live table: see `exchange/jobs.ts`. */
export type ExchangeTask = {
  do: "exchange";
} /** For a shared sheet, the second document is the one that this device brings to the table. */ & (
  | { kind: "begin"; slot?: string }
  | { kind: "end"; slot?: string }
  | {
      kind: "borrow";
      slot: string;
      stamp: number;
      character: Record<string, unknown>;
      receipt?: Receipt;
    }
  | { kind: "set"; settings: Partial<Pick<Exchange, "secret" | "refusals">> }
  | { kind: "release"; member: string }
  | {
      kind: "mirror";
      member: string;
      author: string;
      stamp: number;
      character: Record<string, unknown>;
      receipt?: Receipt;
    }
  | { kind: "reseat"; member: string }
  | { kind: "ask"; request: Request }
  | { kind: "acknowledge"; member: string; receipt: Receipt }
  | {
      kind: "aim";
      author: string;
      number: number;
      member: string;
      action: unknown;
      secret: boolean;
    }
  | {
      kind: "perform";
      author: string;
      who: string;
      number: number;
      request: unknown;
      /** It comes of a secret roll, which stays secret whatever this device's setting is by now. */
      secret?: boolean;
    }
);

/** `typing` names a field in one tab. A run of keystrokes there is one entry of the history. */
export type Task =
  /** On the sheet at `at` in the first document. */
  | { do: "act"; at: string[]; action: Action; typing?: string; over?: string }
  /** With `over`, the request's action has a `name` that was typed over the first document's. */
  | { do: "change"; op: ChangeOp; request: object; received?: Copy[]; from?: string; over?: string }
  | {
      do: "write";
      label: string;
      documents: Record<string, unknown>;
      received?: Copy[];
      filings?: Record<string, Filing>;
      permanent?: boolean;
    }
  | { do: "receive"; receptions: Reception[] }
  | ExchangeTask
  | { do: "type"; label: string; texts: TypedText[]; typing: string }
  /** `entry` is the id of an entry in the first document's history. */
  | { do: Way; entry: string };

/** Its place in storage gives its order, not its `time`, since a clock can be set back. */
export type Job = Task & { id: string; time: number; keys: string[] };

export type ExchangeJob<Kind = ExchangeTask["kind"]> = Job & ExchangeTask & { kind: Kind };

export function refusal(message: string): Refusal {
  return new Refusal([{ message, path: "" }]);
}
