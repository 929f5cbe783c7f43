/** Brings this library in step with what other devices have published. */

import { dequal } from "dequal/lite";
import { engine } from "../../../engine";
import type { Copy, Kinship } from "../../../generated/protocol";
import { addCopies, setBinned, setTag, store } from "../../../store";
import { type Arrival, type Decision, decide, meet, noteShared } from "../../../store/arrivals";
import { batches } from "../../../store/copies";
import { keyOfCopy } from "../../../store/kinds";
import { erase } from "../../../store/library";
import { messageOf } from "../../../ui/message";
import { ancestorsOf, keepAncestors } from "./ancestors";
import {
  BINNED,
  EXISTS,
  highestMarks,
  isOn,
  type Marks,
  partsLacking,
  switched,
  tagsIn,
  withOwnParts,
} from "./marks";
import { copiesIn, type Item } from "./messages";
import type { OwnLibrary } from "./ownLibrary";
import type { Peer } from "./peer";

/** Why another device's version was not taken. With neither of the last two, it is just behind. */
export interface Verdict {
  /** The two lineages that the verdict was reached for. */
  about: string;
  clash?: Arrival;
  problem?: string;
}

interface Candidate {
  key: string;
  theirs: Item;
  copy: Copy;
  /** Where this library has the document: what theirs is to mine, and the stamp that mine had. */
  kinship?: Kinship;
  seen?: string;
}

export class Intake {
  /** By device and document. They save asking Python again at every turn. */
  private readonly verdicts = new Map<string, Verdict>();

  private peers: Peer[] = [];

  constructor(private readonly own: OwnLibrary) {}

  /**
   * A document that two paired devices have at a live table gets each of the table's changes on
   * both. If they also took each other's versions, a change would count twice.
   */
  isHeldApart(key: string): boolean {
    return Boolean(this.own.item(key)?.live) && this.peers.some((it) => it.items.get(key)?.live);
  }

  /** Undefined unless it was reached for the two versions as they are now. */
  verdictOn(peer: Peer, key: string): Verdict | undefined {
    const verdict = this.verdicts.get(`${peer.id} ${key}`);
    return verdict?.about === this.about(peer, key) ? verdict : undefined;
  }

  /** A problem may pass, as a full disk does. */
  forgetProblems(): void {
    for (const [id, { problem }] of this.verdicts) if (problem) this.verdicts.delete(id);
  }

  async takeFrom(peers: Peer[]): Promise<void> {
    this.peers = peers;
    for (const peer of peers) {
      await this.takeDeletions(peer);
      await this.takeVersions(peer);
    }
    await this.takeFilings();
  }

  /** Those that all devices will agree on, as far as this one has heard. */
  private marksOf(key: string): Marks {
    const own = this.own.item(key);
    const all = [own, ...this.peers.map(({ items }) => items.get(key))];
    const highest = highestMarks(all.map((item) => item?.marks ?? {}));
    return own?.data ? withOwnParts(highest, own.marks) : highest;
  }

  /** A document is deleted only if the other device deleted every change that it has here. */
  private async takeDeletions(peer: Peer): Promise<void> {
    const deleted = [...peer.items].filter(
      ([key, { data }]) => !data && this.own.item(key)?.data && !isOn(this.marksOf(key), EXISTS),
    );
    if (!deleted.length) return;
    const kinships = await this.kinships(deleted);
    const lineages = deleted.map(([key]) => this.own.item(key)?.lineage);
    await store.settled();
    await this.own.refresh();
    const doomed = deleted.flatMap(([key], index) => {
      const isUntouched = dequal(this.own.item(key)?.lineage, lineages[index]);
      return isUntouched && ["same", "newer"].includes(kinships[index]?.descent ?? "") ? key : [];
    });
    await setBinned(doomed, true);
    await erase(doomed);
    for (const [key] of deleted) {
      const marks = this.marksOf(key);
      // Switching a mark twice outranks the other device's, so the document returns to its list.
      const rescued = switched(switched(marks, EXISTS, true), BINNED, false);
      this.own.setMarks(key, doomed.includes(key) ? marks : rescued);
    }
    await this.own.refresh();
  }

  private async takeVersions(peer: Peer): Promise<void> {
    const candidates = new Map<string, Candidate>();
    for (const [key, theirs] of peer.items) {
      const mine = this.own.item(key);
      if (!theirs.data || !isOn(this.marksOf(key), EXISTS) || this.verdictOn(peer, key)) continue;
      this.verdicts.delete(`${peer.id} ${key}`);
      if (this.isHeldApart(key)) continue;
      const hasAll = mine?.data && !partsLacking(mine.marks, theirs.marks).length;
      if (hasAll && dequal(mine.lineage, theirs.lineage)) continue;
      try {
        const copies = copiesIn(key, theirs, (hash) => peer.attachments.get(hash));
        const copy = copies && this.withUnlinkedParts(copies.copy, theirs);
        if (copy) candidates.set(key, { key, theirs, copy, seen: this.own.stamp(key) });
      } catch (error) {
        this.judge(peer, { key, theirs }, { problem: messageOf(error) });
      }
    }
    const held = [...candidates.values()].filter(({ key }) => this.own.item(key)?.data);
    const kinships = await this.kinships(held.map(({ key, theirs }) => [key, theirs]));
    for (const [index, candidate] of held.entries()) {
      candidate.kinship = kinships[index];
      const descent = candidate.kinship?.descent;
      if (descent === "older") this.judge(peer, candidate, {});
      if (descent === "older" || (descent === "diverged" && peer.merges))
        candidates.delete(candidate.key);
    }
    for (const batch of batches([...candidates.values()].map(({ copy }) => copy))) {
      await this.takeBatch(
        peer,
        batch.map((copy) => candidates.get(keyOfCopy(copy)) as Candidate),
      );
    }
  }

  /** What their copy has never had is not removed from mine. */
  private withUnlinkedParts(copy: Copy, { marks }: Item): Copy {
    const key = keyOfCopy(copy);
    const own = this.own.copy(key)?.data;
    const lacking = own ? partsLacking(marks, this.own.item(key)?.marks ?? {}) : [];
    const parts = lacking.map((part) => [part, own?.[part]]);
    return { ...copy, data: { ...copy.data, ...Object.fromEntries(parts) } };
  }

  /** What this device has kept, and what the others publish: a third may have the shared version. */
  private async ancestorsFor({ key, copy }: Candidate): Promise<Copy[]> {
    const published = this.peers.flatMap(({ items, attachments }) => {
      const item = items.get(key);
      const copies = item?.data && copiesIn(key, item, (hash) => attachments.get(hash));
      return copies ? [copies.copy].concat(copies.base ?? []) : [];
    });
    return published.concat(await ancestorsOf(key, [this.own.copy(key), copy]));
  }

  /** One copy that Python refuses outright must not hold up the others. */
  private async takeBatch(peer: Peer, batch: Candidate[]) {
    try {
      await this.takeCopies(peer, batch);
    } catch (error) {
      const [only, another] = batch as [Candidate, Candidate?];
      if (!another) this.judge(peer, only, { problem: messageOf(error) });
      else for (const each of batch) await this.takeBatch(peer, [each]);
    }
    await this.own.refresh();
  }

  private async takeCopies(peer: Peer, batch: Candidate[]) {
    const copies = batch.map(({ copy }) => copy);
    const added = new Map<Copy, Marks>();
    const decisions: Decision[] = [];
    for (const [index, met] of (await meet({ copies, source: "device" })).entries()) {
      const candidate = batch[index] as Candidate;
      const { theirs, kinship } = candidate;
      const ancestors = kinship?.descent === "diverged" ? await this.ancestorsFor(candidate) : [];
      const arrival = { ...met, ancestors };
      // A later lineage may still come with an older portrait or notes, which Python notices.
      const isDoubtful = arrival.relation === "diverged" && arrival.copy.kind !== "game";
      // Mine has changed since the lineages were compared. That change starts another turn.
      if (kinship && arrival.seen !== candidate.seen) continue;
      if (arrival.problems.length) this.judge(peer, candidate, { problem: arrival.problems[0] });
      else if (arrival.relation === "new")
        added.set(filedAs(arrival.copy, theirs.marks), theirs.marks);
      else if ((kinship?.descent === "newer" && !isDoubtful) || kinship?.descent === "same")
        decisions.push({ arrival, choice: "theirs" });
      else if (kinship && arrival.relation === "same") {
        // Both devices made the same merge. Giving them one lineage stops them from merging again.
        const copy = { ...arrival.copy, lineage: kinship.joint };
        decisions.push({ arrival: { ...arrival, copy }, choice: "theirs" });
      } else if (kinship && arrival.copy.kind !== "game")
        decisions.push({ arrival, choice: "merge" });
      else this.judge(peer, candidate, { clash: arrival });
    }
    await addCopies([...added.keys()]);
    await noteShared([...added.keys()], "taken");
    if (added.size && store.failure.peek()) throw new Error(store.failure.peek());
    // These are the marks that it was filed by. Later ones would read as switched back here.
    for (const [copy, marks] of added) this.own.setMarks(keyOfCopy(copy), marks);
    // Each is a step of its own, so that Undo on one sheet touches no other.
    for (const decision of decisions) {
      const { undecided, merges } = await decide([decision]);
      if (store.failure.peek()) throw new Error(store.failure.peek());
      // If the other device makes the same merge meanwhile, this is the version that both share.
      if (merges.length) await keepAncestors([decision.arrival.copy, ...merges]);
      const candidate = batch.find(({ key }) => key === decision.arrival.key) as Candidate;
      if (undecided.length && decision.choice === "merge")
        this.judge(peer, candidate, { clash: decision.arrival });
    }
  }

  private async takeFilings(): Promise<void> {
    const changes = this.own.keys().flatMap((key) => {
      const { data, marks: before } = this.own.item(key) as Item;
      const after = this.marksOf(key);
      // A version that is still to come brings its own marks.
      const isDue = isOn(after, EXISTS) === Boolean(data) && !dequal(before, after);
      return isDue ? { key, before, after, exists: Boolean(data) } : [];
    });
    const existing = changes.filter(({ exists }) => exists);
    const tags = new Set(existing.flatMap(({ before, after }) => [before, after].flatMap(tagsIn)));
    for (const on of [false, true]) {
      const keysWhere = (has: (marks: Marks) => boolean) =>
        existing
          .filter(({ before, after }) => has(before) !== on && has(after) === on)
          .map(({ key }) => key);
      const binned = keysWhere((marks) => isOn(marks, BINNED));
      if (binned.length) await setBinned(binned, on);
      for (const tag of tags) {
        const tagged = keysWhere((marks) => tagsIn(marks).includes(tag));
        if (tagged.length) await setTag(tagged, tag, on);
      }
    }
    if (changes.length && store.failure.peek()) throw new Error(store.failure.peek());
    for (const { key, after } of changes) this.own.setMarks(key, after);
    await this.own.refresh();
  }

  private async kinships(items: [string, Item][]): Promise<Kinship[]> {
    const pairs = items.map(([key, { lineage }]) => ({
      mine: this.own.item(key)?.lineage ?? {},
      theirs: lineage,
    }));
    return pairs.length ? engine.call("devices.compare_lineages", { pairs }) : [];
  }

  private judge(
    peer: Peer,
    { key, theirs }: Pick<Candidate, "key" | "theirs">,
    verdict: Omit<Verdict, "about">,
  ): void {
    this.verdicts.set(`${peer.id} ${key}`, { ...verdict, about: this.about(peer, key, theirs) });
  }

  private about(peer: Peer, key: string, theirs = peer.items.get(key)): string {
    const mine = this.own.item(key);
    return JSON.stringify([mine?.data && mine.lineage, theirs?.lineage]);
  }
}

function filedAs(copy: Copy, marks: Marks): Copy {
  const binned = isOn(marks, BINNED) ? new Date().toISOString() : undefined;
  return { ...copy, tags: tagsIn(marks), binned };
}
