/** Finds out whether a relay will carry a channel, by writing to it and reading that back. */

import { bytesToHex, randomBytes } from "@noble/hashes/utils.js";
import { Channel } from "./channel";
import { newIdentity, newSecret } from "./keys";
import { browser, type Surroundings } from "./surroundings";

const PATIENCE_SECONDS = 12;

/** Resolves with what is wrong, as a sentence, or with nothing if the relay works. */
export async function testRelay(
  relay: string,
  surroundings: Surroundings = browser,
): Promise<string | undefined> {
  const shared = { secret: newSecret(), relays: [relay], surroundings };
  const channels: Channel[] = [];
  let timer: ReturnType<typeof setTimeout> | undefined;
  try {
    return await new Promise((resolve) => {
      timer = setTimeout(
        resolve,
        PATIENCE_SECONDS * surroundings.second,
        "It did not pass a message on.",
      );
      const join = () => {
        const channel = new Channel({
          ...shared,
          identity: newIdentity(),
          onMessage: () => resolve(undefined),
        });
        channels.push(channel);
        return channel;
      };
      const writer = join();
      // Large enough to need a piece, and so to meet a relay's limit on size.
      writer.publish("trial", bytesToHex(randomBytes(9_000)));
      writer.status.subscribe(({ relays: [status], waiting }) => {
        if (status?.state === "down") resolve("It could not be reached.");
        else if (status?.state === "refusing")
          resolve(`It refused to store a message (${status.reason}).`);
        // The reader comes afterwards, so that it hears only what the relay has stored.
        else if (!waiting.length && channels.length === 1) join();
      });
    });
  } finally {
    clearTimeout(timer);
    for (const channel of channels) channel.close();
  }
}
