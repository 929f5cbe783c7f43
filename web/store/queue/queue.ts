/** The document store: one queue of jobs, each done once and in order, whichever tab took it. */

import { batch, computed, effect, signal } from "@preact/signals";
import { engine, Unavailable } from "../../engine";
import type { Copy, Operations } from "../../generated/protocol";
import { firstVersion } from "../history/version";
import { newId } from "../ids";
import { keyOfCopy } from "../kinds";
import { type ChangeOp, type Job, perform, type Task } from "./jobs";
import { OpenDocument, type Stored } from "./openDocument";

export interface Loaded extends Stored {
  binned: boolean;
}

/** Where documents are kept. A call stores all that it is given, or nothing. */
export interface DocumentStorage {
  load(key: string): Promise<Loaded | undefined>;
  /** Every tab's waiting jobs, in the order taken. */
  jobs(): Promise<Job[]>;
  /** Adds drafts and a job. It finishes even if the tab closes now. */
  note(drafts: OpenDocument[], job?: Job): Promise<void>;
  /**
   * Stores documents and removes the `noted` jobs that led to them. If another tab got there first,
   * it stores nothing and gives what there is now.
   */
  save(documents: OpenDocument[], noted: Job[]): Promise<Conflict | undefined>;
}

export interface Conflict {
  documents: (Loaded | undefined)[];
  /** The waiting jobs on those documents. */
  jobs: Job[];
}

type Outcome = { reply: unknown } | { error: Error };

interface Taken {
  /** Whether it reached storage. If so and it is gone from there, another tab did it. */
  noted: Promise<boolean>;
  outcome?: Outcome;
  /** Missing where the taker is gone. */
  tell?: (outcome: Outcome) => void;
}

type Request<Op extends ChangeOp> = Omit<Operations[Op]["request"], "documents" | "seed">;

export class DocumentStore {
  /** Why the last write failed, if it did. */
  readonly failure = signal<string | undefined>(undefined);
  /** The documents whose changes storage would not take, and that exist only in this tab. */
  readonly unsaved = signal<OpenDocument[]>([]);
  readonly writing = computed(() => this.writes.value > 0);

  private readonly writes = signal(0);
  private readonly jobs = signal<Job[]>([]);
  private readonly taken = new Map<string, Taken>();
  /** Done in memory, and not yet stored. */
  private finished: Job[] = [];
  /** What those jobs read or changed. */
  private readonly touched = new Set<OpenDocument>();
  /** What is to be compared with storage. */
  private readonly doubted = new Set<OpenDocument>();
  private readonly opened = new Map<string, WeakRef<OpenDocument>>();
  /** Held on to, since they have news for the player. */
  private readonly troubled = new Set<OpenDocument>();
  private running?: Promise<void>;

  /** With no storage, it holds its drafts in memory. */
  constructor(private readonly storage?: DocumentStorage) {}

  /** One object for each document. Rejects if its record can't be read. */
  async open<Data>(key: string): Promise<OpenDocument<Data>> {
    const isOpen = () => this.held(key) && !this.held(key)?.draft.peek();
    const loaded = isOpen() ? undefined : await this.storage?.load(key);
    // What another tab has stored meanwhile takes the place of an untouched draft.
    const held = isOpen() || !loaded ? this.held(key) : undefined;
    return (held ?? this.register(key, loaded)) as OpenDocument<Data>;
  }

  /** A document that enters the library with its first change. */
  draft<Data>(key: string, data: Data, from?: Partial<Copy>): OpenDocument<Data> {
    const document = this.register(key, { version: firstVersion(data, from) });
    document.draft.value = true;
    return document as OpenDocument<Data>;
  }

  /** Puts drafts in the library as they stand. */
  async keep(...documents: OpenDocument[]): Promise<void> {
    await this.note(documents);
  }

  /** Has Python change the documents, as they are when its turn comes. */
  change<Op extends ChangeOp>(op: Op, request: Request<Op>, keys: string[], received?: Copy[]) {
    const task = { do: "change", op, request, received } as const;
    return this.enqueue(task, keys) as Promise<Operations[Op]["reply"]>;
  }

  /** Gives documents new data. `received` are the copies that the player has now dealt with. */
  async write(label: string, documents: Record<string, unknown>, received?: Copy[]): Promise<void> {
    const keys = [...Object.keys(documents), ...(received ?? []).map(keyOfCopy)];
    await this.enqueue({ do: "write", label, documents, received }, keys);
  }

  /** The same for a text that is being typed: a run of these is one entry of the history. */
  async type(label: string, key: string, data: unknown, typing: string): Promise<void> {
    await this.enqueue({ do: "write", label, documents: { [key]: data }, typing }, [key]);
  }

  async undo(key: string, at: string[] = []): Promise<void> {
    await this.enqueue({ do: "undo", at }, [key]);
  }

  async redo(key: string, at: string[] = []): Promise<void> {
    await this.enqueue({ do: "redo", at }, [key]);
  }

  /** Resolves with the job's reply once it is stored, or storage has refused it. */
  enqueue(task: Task, keys: string[]): Promise<unknown> {
    const documents = this.allHeld(keys);
    const fault = documents.find((each) => each.fault.peek())?.fault.peek();
    if (fault) return Promise.reject(fault);
    const job = { ...task, id: newId(), time: Date.now(), keys: [...new Set(keys)] };
    return new Promise((resolve, reject) => {
      const tell = (outcome: Outcome) =>
        "error" in outcome ? reject(outcome.error) : resolve(outcome.reply);
      this.taken.set(job.id, { noted: this.note(documents, job), tell });
      this.jobs.value = [...this.jobs.peek(), job];
      this.run();
    });
  }

  /** Takes on the jobs that closed tabs left waiting. */
  async resume(): Promise<void> {
    const waiting = (await this.storage?.jobs().catch(() => [])) ?? [];
    this.queueFirst(waiting.filter(({ id }) => !this.taken.has(id)));
    this.run();
  }

  /** Takes in what other tabs did to these documents, or to any, and stores what is unsaved. */
  sync(keys?: string[]): Promise<void> {
    for (const document of this.allHeld(keys))
      if (!document.draft.peek()) this.doubted.add(document);
    return this.run();
  }

  /** Resolves once every waiting job is done, or at once if the engine is down. */
  async settled(): Promise<void> {
    await this.resume();
    let stop = () => {};
    const down = new Promise<void>((resolve) => {
      stop = effect(() => void (engine.status.value.state === "failed" && resolve()));
    });
    await Promise.race([this.run(), down]).finally(stop);
  }

  /** Those of these documents that this tab has open, or all that it has. */
  allHeld(keys = [...this.opened.keys()]): OpenDocument[] {
    return keys.flatMap((key) => this.held(key) ?? []);
  }

  private held(key: string): OpenDocument | undefined {
    const document = this.opened.get(key)?.deref();
    if (!document) this.opened.delete(key);
    return document;
  }

  private register(key: string, loaded: Stored | Loaded = { version: firstVersion() }) {
    const document = new OpenDocument(key, loaded, this.jobs);
    document.binned.value = "binned" in loaded && loaded.binned;
    this.opened.set(key, new WeakRef(document));
    return document;
  }

  private async note(documents: OpenDocument[], job?: Job): Promise<boolean> {
    const drafts = documents.filter(({ draft }) => draft.peek());
    for (const document of drafts) document.draft.value = false;
    const noted = await this.store(async (storage) => storage.note(drafts, job).then(() => true));
    if (!noted && this.storage) {
      for (const document of drafts) this.touched.add(document);
      this.unsaved.value = [...new Set([...this.unsaved.peek(), ...drafts])];
    }
    return noted ?? false;
  }

  private queueFirst(jobs: Job[]): void {
    const ids = new Set(jobs.map(({ id }) => id));
    for (const id of ids)
      if (!this.taken.has(id)) this.taken.set(id, { noted: Promise.resolve(true) });
    if (ids.size) this.jobs.value = [...jobs, ...this.jobs.peek().filter(({ id }) => !ids.has(id))];
  }

  private run(): Promise<void> {
    this.running ??= this.drain();
    return this.running;
  }

  private async drain(): Promise<void> {
    // `running` is set only once this yields.
    await undefined;
    while (this.jobs.peek().length || this.doubted.size) {
      const [job] = this.jobs.peek();
      for (const document of this.doubted) this.touched.add(document);
      this.doubted.clear();
      if (job) await this.do(job);
      else await this.redraw();
      await this.save();
    }
    this.running = undefined;
  }

  private async do(job: Job): Promise<void> {
    const taken = this.taken.get(job.id) as Taken;
    const documents: OpenDocument[] = [];
    const open = async (key: string) => {
      const document = await this.open(key);
      if (document.fault.peek()) throw document.fault.peek();
      documents.push(document);
      this.touched.add(document);
      return document;
    };
    taken.outcome = await perform(job, open).then(
      (reply) => ({ reply }),
      (error: Error) => ({ error }),
    );
    // Nobody is there to take a left-over job again, so it waits for a better connection.
    if ("error" in taken.outcome && taken.outcome.error instanceof Unavailable && !taken.tell) {
      for (const { fault } of documents) fault.value = taken.outcome.error;
    }
    const stuck = this.allHeld(job.keys).filter(({ fault }) => fault.peek());
    for (const document of stuck) this.troubled.add(document);
    if (stuck.length) taken.tell?.(taken.outcome);
    else this.finished.push(job);
    await this.redraw();
    this.jobs.value = this.jobs.peek().filter(({ id }) => id !== job.id);
  }

  private async redraw(): Promise<void> {
    const all = [...this.touched].flatMap(({ sheets }) => [...sheets.values()]);
    await Promise.all(all.map((views) => views.refresh()));
  }

  private async save(): Promise<void> {
    const { finished } = this;
    const noted: Job[] = [];
    for (const job of finished) if (await this.taken.get(job.id)?.noted) noted.push(job);
    const documents = [...this.touched];
    const result = await this.store(
      async (storage) => (await storage.save(documents, noted)) ?? "saved",
    );
    if (typeof result === "object") return this.startOver(documents, result, noted);

    for (const job of finished) this.report(job);
    if (result || !this.storage) {
      for (const { id } of finished) this.taken.delete(id);
      this.finished = [];
      for (const document of documents) this.touched.delete(document);
      this.failure.value = undefined;
    }
    const unsaved = [...this.touched].filter((document) => document.isAhead());
    if (unsaved.length || this.unsaved.peek().length) this.unsaved.value = unsaved;
  }

  /** Takes what another tab stored, and queues this tab's unstored jobs again on top of it. */
  private startOver(documents: OpenDocument[], now: Conflict, noted: Job[]): void {
    const waiting = new Set(now.jobs.map(({ id }) => id));
    const doneElsewhere = noted.filter(({ id }) => !waiting.has(id));
    const unstored = this.finished.filter((job) => !noted.includes(job));
    this.finished = [];
    batch(() => {
      for (const [index, document] of documents.entries()) {
        const last = document.stored.version.data;
        document.stored = now.documents[index] ?? document.stored;
        document.version.value = document.stored.version;
        document.erased.value = document.data.peek() ? undefined : (last ?? document.erased.peek());
        this.doubted.add(document);
      }
      this.queueFirst([...now.jobs, ...unstored]);
    });
    for (const { id } of doneElsewhere) {
      const { tell, outcome } = this.taken.get(id) as Taken;
      tell?.(outcome as Outcome);
      this.taken.delete(id);
    }
  }

  private report(job: Job): void {
    const taken = this.taken.get(job.id) as Taken;
    const { tell, outcome } = taken;
    Object.assign(taken, { tell: undefined, outcome: undefined });
    if (outcome) tell?.(outcome);
    const document = this.held(job.keys[0] ?? "");
    if (tell || !document || !outcome || !("error" in outcome)) return;
    document.refusals.value = [...document.refusals.peek(), outcome.error.message];
    this.troubled.add(document);
  }

  /** The result of `work`, or undefined if it could not be stored. */
  private async store<T>(work: (storage: DocumentStorage) => Promise<T>): Promise<T | undefined> {
    if (!this.storage) return undefined;
    this.writes.value = this.writes.peek() + 1;
    try {
      return await work(this.storage);
    } catch (error) {
      this.failure.value = (error as Error).message;
      return undefined;
    } finally {
      this.writes.value = this.writes.peek() - 1;
    }
  }
}
