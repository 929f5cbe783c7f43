/** Everyone at a table can read its messages, so a secret request is encrypted for its reader. */

import { decryptFrom, encryptFor } from "../../../relay/keys";
import type { Request } from "../../../store/exchange/exchange";

export type SentRequest = Request | { member: string; sealed: string };

export class Sealer {
  /** By number. Encrypting one again would give another text, and so another message. */
  private sent: Record<string, SentRequest> = {};

  constructor(private readonly identity: string) {}

  /** `readerOf` gives the public key for a request's member. */
  seal(requests: Record<string, Request>, readerOf: (member: string) => string | undefined) {
    const sent = Object.entries(requests).flatMap(([number, request]): [string, SentRequest][] => {
      if (!request.secret) return [[number, request]];
      const { member } = request;
      const reader = readerOf(member);
      if (!reader) return [];
      const sealed = () => encryptFor(reader, this.identity, JSON.stringify(request));
      return [[number, this.sent[number] ?? { member, sealed: sealed() }]];
    });
    this.sent = Object.fromEntries(sent);
    return this.sent;
  }

  /** Throws if it was sealed for another, or by anyone but `author`. */
  unseal(request: SentRequest, author: string): Request {
    if (!("sealed" in request)) return request;
    return JSON.parse(decryptFrom(author, this.identity, request.sealed));
  }
}
