/** A setting of this browser, which all its tabs share. No link, file or backup has it. */

import { signal } from "@preact/signals";

export type Texts = Pick<Storage, "getItem" | "setItem" | "removeItem">;

export class StoredSetting<Value> {
  readonly current = signal<Value | undefined>(undefined);

  constructor(
    private readonly key: string,
    private readonly storage: () => Texts = () => localStorage,
  ) {
    this.reload();
    globalThis.addEventListener?.("storage", (event) => {
      if (event.key === key || event.key === null) this.reload();
    });
  }

  /** Throws where storage is full or blocked. */
  set(value: Value | undefined): void {
    if (value === undefined) this.storage().removeItem(this.key);
    else this.storage().setItem(this.key, JSON.stringify(value));
    this.current.value = value;
  }

  /** Starts from what is stored, which another tab may just have changed or removed. */
  update(change: Partial<Value>): void {
    const stored = this.read();
    this.set(stored && { ...stored, ...change });
  }

  read(): Value | undefined {
    try {
      return JSON.parse(this.storage().getItem(this.key) ?? "null") ?? undefined;
    } catch {
      return undefined; // Storage is blocked.
    }
  }

  private reload(): void {
    this.current.value = this.read();
  }
}
