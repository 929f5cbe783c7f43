/** Bytes as signed, encrypted Nostr events, of which a relay keeps the latest at each address. */

import { xchacha20poly1305 } from "@noble/ciphers/chacha.js";
import { managedNonce } from "@noble/ciphers/utils.js";
import { hexToBytes, utf8ToBytes } from "@noble/hashes/utils.js";
import { type Event, finalizeEvent, verifyEvent } from "nostr-tools/pure";
import { MAX_RELAY_EVENT_BYTES } from "../generated/limits";
import { authorOf, type ChannelKeys, channelKeys } from "./keys";

export type { Event };

/** NIP-78's kind for an application's own data. */
const KIND = 30078;

/** A head is the latest value of a slot. A piece is part of a large one: see `packets.ts`. */
export type Topic = "heads" | "pieces";

export function addressOf({ pubkey, tags }: Event): string {
  return `${pubkey} ${tags[0]?.[1]}`;
}

/** One device's way of writing and reading the events of one channel. */
export class EventCipher {
  readonly author: string;
  private readonly keys: ChannelKeys;
  private readonly topics: Record<Topic, string>;

  constructor(
    secret: string,
    private readonly identity: string,
  ) {
    this.author = authorOf(identity);
    this.keys = channelKeys(secret);
    this.topics = { heads: this.keys.disguise("heads"), pieces: this.keys.disguise("pieces") };
  }

  filter(topics: Topic[]) {
    return { kinds: [KIND], "#t": topics.map((topic) => this.topics[topic]) };
  }

  topicOf({ tags }: Event): Topic {
    return tags[1]?.[1] === this.topics.heads ? "heads" : "pieces";
  }

  address(author: string, topic: Topic, name: string): string {
    return `${author} ${this.tag(topic, name)}`;
  }

  seal(topic: Topic, name: string, bytes: Uint8Array, stamp: number): Event {
    const sealed = this.cipherAt(this.address(this.author, topic, name)).encrypt(bytes);
    const tags = [
      ["d", this.tag(topic, name)],
      ["t", this.topics[topic]],
    ];
    const content = btoa(String.fromCharCode(...sealed));
    return finalizeEvent(
      { kind: KIND, created_at: stamp, tags, content },
      hexToBytes(this.identity),
    );
  }

  /** Undefined unless its author signed it and holds the secret. */
  open(event: Event): Uint8Array | undefined {
    try {
      if (event.content.length > MAX_RELAY_EVENT_BYTES) return undefined;
      const sealed = Uint8Array.from(atob(event.content), (letter) => letter.charCodeAt(0));
      const bytes = this.cipherAt(addressOf(event)).decrypt(sealed);
      return verifyEvent(event) ? bytes : undefined;
    } catch {
      return undefined;
    }
  }

  private tag(topic: Topic, name: string): string {
    return this.keys.disguise(`${topic} ${name}`);
  }

  /** The address is authenticated too, so nobody can sign another's ciphertext as their own. */
  private cipherAt(address: string) {
    return managedNonce(xchacha20poly1305)(this.keys.cipher, utf8ToBytes(address));
  }
}
