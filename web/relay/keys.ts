/** A channel's secret, a device's identity, and what is derived from them. All are hex text. */

import { hkdf } from "@noble/hashes/hkdf.js";
import { hmac } from "@noble/hashes/hmac.js";
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, hexToBytes, randomBytes, utf8ToBytes } from "@noble/hashes/utils.js";
import { decrypt, encrypt, getConversationKey } from "nostr-tools/nip44";
import { generateSecretKey, getPublicKey } from "nostr-tools/pure";

const NAME_BYTES = 12;

/** Whoever holds a channel's secret can read it and write to it. */
export function newSecret(): string {
  return bytesToHex(randomBytes(32));
}

/** A private key. A device takes a new one for each table, so that relays can't link its tables. */
export function newIdentity(): string {
  return bytesToHex(generateSecretKey());
}

/** The public key by which others know the holder of `identity`. */
export function authorOf(identity: string): string {
  return getPublicKey(hexToBytes(identity));
}

export interface ChannelKeys {
  cipher: Uint8Array;
  /** What a relay sees in place of a name. Without the secret, it says nothing of that name. */
  disguise(name: string): string;
}

export function channelKeys(secret: string): ChannelKeys {
  const derive = (use: string) =>
    hkdf(sha256, hexToBytes(secret), undefined, utf8ToBytes(`pyrules ${use}`), 32);
  const naming = derive("names");
  return {
    cipher: derive("cipher"),
    disguise: (name) => bytesToHex(hmac(sha256, naming, utf8ToBytes(name)).slice(0, NAME_BYTES)),
  };
}

/** A text that only `reader` can read, even among a channel's members (NIP-44). */
export function encryptFor(reader: string, identity: string, text: string): string {
  return encrypt(text, getConversationKey(hexToBytes(identity), reader));
}

/** Throws unless `author` encrypted it for the holder of `identity`. */
export function decryptFrom(author: string, identity: string, encrypted: string): string {
  return decrypt(encrypted, getConversationKey(hexToBytes(identity), author));
}
