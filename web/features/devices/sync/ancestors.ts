/**
 * The last versions that this page has sent or taken. On a slow relay, or among three devices,
 * messages cross, and the latest version that two share may be several back.
 */

import type { Copy } from "../../../generated/protocol";

const KEPT = 12;

export class Ancestors {
  private readonly byKey = new Map<string, Copy[]>();

  of(key: string): Copy[] {
    return this.byKey.get(key) ?? [];
  }

  add(key: string, copy: Copy): void {
    if (!this.of(key).includes(copy)) this.byKey.set(key, [...this.of(key), copy].slice(-KEPT));
  }
}
