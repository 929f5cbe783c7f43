/** This library beside what the paired devices have published. It has no clock and no network. */

import { FORMAT } from "../../../store/database/records";
import type { StoredSetting } from "../../../store/setting";
import { keepAncestors } from "./ancestors";
import { Intake } from "./intake";
import type { Marks } from "./marks";
import { DEVICE_SLOT, type DeviceMessage } from "./messages";
import { OwnLibrary } from "./ownLibrary";
import { Peer } from "./peer";
import { type DeviceView, deviceView } from "./view";

export class Replica {
  readonly peers = new Map<string, Peer>();
  private readonly own: OwnLibrary;
  private readonly intake: Intake;

  constructor(marks: StoredSetting<[string, Marks][]>) {
    this.own = new OwnLibrary(marks);
    this.intake = new Intake(this.own);
  }

  hear(author: string, slot: string, value: unknown): Peer {
    const peer = this.peers.get(author) ?? new Peer(author);
    this.peers.set(author, peer);
    peer.hear(slot, value);
    return peer;
  }

  /** `keys` are left out when any document may have changed. */
  noteChange(keys?: string[]): void {
    this.own.markStale(keys);
    if (!keys) this.intake.forgetProblems();
  }

  refresh(): Promise<void> {
    return this.own.refresh();
  }

  async takeIn(): Promise<void> {
    await this.refresh();
    await this.intake.takeFrom([...this.peers.values()].filter(({ isReadable }) => isReadable));
  }

  /** The slots to publish now. Their versions are kept, since others may build on them. */
  async changedSlots(name: string): Promise<[string, unknown][]> {
    await this.refresh();
    const copies = this.own.takeChangedCopies();
    if (copies.length) await keepAncestors(copies);
    const device: DeviceMessage = { format: FORMAT, name, items: this.own.keys().length };
    return [[DEVICE_SLOT, device], ...this.own.takeChangedSlots()];
  }

  devices(): DeviceView[] {
    const present = [...this.peers.values()].filter(({ hasLeft }) => !hasLeft);
    return present.map((peer) => deviceView(peer, this.own, this.intake));
  }
}
