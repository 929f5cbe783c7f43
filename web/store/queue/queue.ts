/**
 * One queue of jobs for all the tabs of a browser. Its invariants:
 *
 * 1. A job takes its place in storage's line when it is taken, before Python has seen it.
 * 2. In memory, a document is its stored version plus the jobs in `unsavedJobs`, in that order.
 * 3. Storage takes documents only along with a receipt for each of those jobs, and only if it still
 *    has the versions that they started from, no receipt for them, and no earlier job waiting. So
 *    each job counts once and in its turn, whichever tab does it.
 * 4. Otherwise this tab starts over from what storage has. Nothing else discards a result.
 * 5. A job's taker is answered once: when it is saved, or when saving failed and `unsaved` says so.
 */

import { batch, computed, effect, signal } from "@preact/signals";
import { engine, Unavailable } from "../../engine";
import { newId } from "../ids";
import { perform } from "./jobs";
import type { OpenDocument } from "./openDocument";
import { OpenDocuments } from "./openDocuments";
import { type Conflict, type DocumentStorage, NO_STORAGE } from "./storage";
import type { Job, Task } from "./task";

type Outcome = { reply: unknown } | { error: Error };

export class JobQueue {
  /** Why the last write failed, if it did. */
  readonly failure = signal<string | undefined>(undefined);
  /** The documents whose changes the database would not take. */
  readonly unsaved = signal<OpenDocument[]>([]);
  readonly writing = computed(() => this.writes.value > 0);

  private readonly writes = signal(0);
  private readonly waiting = signal<Job[]>([]);
  private unsavedJobs: Job[] = [];
  /** The documents to save or to compare with storage, which include all that those jobs opened. */
  private readonly touched = new Set<OpenDocument>();
  private saveWanted = false;
  private running?: Promise<void>;
  /** By job: who waits to be answered, and the outcome that nobody has been told yet. */
  private readonly takers = new Map<string, (outcome: Outcome) => void>();
  private readonly outcomes = new Map<string, Outcome>();
  /** Documents with a fault or a refusal to show, held so that they are not garbage-collected. */
  private readonly troubled = new Set<OpenDocument>();

  protected readonly documents = new OpenDocuments((key) => this.storage.load(key), this.waiting);

  constructor(private readonly storage: DocumentStorage = NO_STORAGE) {}

  /** Resolves with the job's reply, or rejects with its refusal. */
  enqueue(task: Task, keys: string[], id = newId()): Promise<unknown> {
    const documents = this.documents.allHeld(keys);
    const fault = documents.find((each) => each.fault.peek())?.fault.peek();
    if (fault) return Promise.reject(fault);
    const job = { ...task, id, time: Date.now(), keys: [...new Set(keys)] };
    return new Promise((resolve, reject) => {
      this.takers.set(id, (outcome) =>
        "error" in outcome ? reject(outcome.error) : resolve(outcome.reply),
      );
      this.add(documents, job);
      this.waiting.value = [...this.waiting.peek(), job];
      this.run();
    });
  }

  /** For a task whose id comes from outside, and may come again. A repeat gives undefined. */
  async enqueueOnce(task: Task, keys: string[], id: string): Promise<unknown> {
    if ((await this.storage.isDone(id)) || this.has(id)) return undefined;
    return this.enqueue(task, keys, id);
  }

  /** Puts provisional documents in the library as they stand. */
  keep(...documents: OpenDocument[]): Promise<void> {
    return this.add(documents);
  }

  /** Takes on the jobs that other tabs left waiting. */
  async resume(): Promise<void> {
    const waiting = await this.storage.waiting().catch(() => []);
    this.putFirst(waiting.filter(({ id }) => !this.has(id)));
    this.run();
  }

  /** Takes in what other tabs did to these documents, or to any, and stores what is unsaved. */
  sync(keys?: string[]): Promise<void> {
    for (const document of this.documents.allHeld(keys)) {
      if (document.provisional.peek()) continue;
      this.touched.add(document);
      this.saveWanted = true;
    }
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

  private has(id: string): boolean {
    return [...this.unsavedJobs, ...this.waiting.peek()].some((job) => job.id === id);
  }

  private async add(documents: OpenDocument[], job?: Job): Promise<void> {
    const provisionals = documents.filter(({ provisional }) => provisional.peek());
    for (const { provisional } of provisionals) provisional.value = false;
    try {
      await this.countWrite(this.storage.add(documents, provisionals, job));
    } catch (error) {
      this.fail(error, provisionals);
    }
  }

  private putFirst(jobs: Job[]): void {
    const ids = new Set(jobs.map(({ id }) => id));
    const others = this.waiting.peek().filter(({ id }) => !ids.has(id));
    if (jobs.length) this.waiting.value = [...jobs, ...others];
  }

  private run(): Promise<void> {
    this.running ??= Promise.resolve().then(() => this.drain());
    return this.running;
  }

  private async drain(): Promise<void> {
    while (this.waiting.peek().length || this.saveWanted) {
      const [job] = this.waiting.peek();
      if (job) await this.do(job);
      await this.redraw();
      if (job) this.waiting.value = this.waiting.peek().filter(({ id }) => id !== job.id);
      await this.save();
    }
    this.running = undefined;
  }

  private async do(job: Job): Promise<void> {
    const documents: OpenDocument[] = [];
    const open = async (key: string) => {
      const document = await this.documents.open(key);
      documents.push(document);
      if (document.fault.peek()) throw document.fault.peek();
      this.touched.add(document);
      return document;
    };
    const outcome: Outcome = await perform(job, open).then(
      (reply) => ({ reply }),
      (error: Error) => ({ error }),
    );
    // Nobody would retry a job left by an earlier visit, so it waits for a better connection.
    if ("error" in outcome && outcome.error instanceof Unavailable && !this.takers.has(job.id)) {
      for (const { fault } of documents) fault.value = outcome.error;
    }
    // A job on a document with a fault stays in storage's line, for a visit that can do it.
    const faulty = this.documents.allHeld(job.keys).filter(({ fault }) => fault.peek());
    for (const document of faulty) this.troubled.add(document);
    if (faulty.length) {
      this.takers.get(job.id)?.(outcome);
      this.takers.delete(job.id);
    } else {
      this.outcomes.set(job.id, outcome);
      this.unsavedJobs.push(job);
    }
  }

  /** A change to a document also changes the sheets of those that refer to it. */
  private async redraw(): Promise<void> {
    for (const each of this.documents.referringTo(this.touched)) this.touched.add(each);
    await Promise.all([...this.touched].map((each) => this.documents.openReferents(each)));
    const all = [...this.touched].flatMap(({ sheets }) => [...sheets.values()]);
    await Promise.all(all.map((views) => views.refresh()));
  }

  private async save(): Promise<void> {
    const [documents, jobs] = [[...this.touched], this.unsavedJobs];
    this.touched.clear();
    this.saveWanted = false;
    try {
      const conflict = await this.countWrite(this.storage.save(documents, jobs));
      this.unsavedJobs = [];
      if (conflict) return this.startOver(documents, jobs, conflict);
      // Views are large, so neither the job's taker nor the next job waits for them.
      this.countWrite(this.storage.saveViews(documents));
      this.failure.value = undefined;
      const unsaved = this.unsaved.peek();
      if (unsaved.length) this.unsaved.value = unsaved.filter((each) => each.isAhead());
    } catch (error) {
      this.fail(error, documents);
    }
    for (const job of jobs) this.answer(job);
  }

  private startOver(documents: OpenDocument[], jobs: Job[], now: Conflict): void {
    batch(() => {
      for (const [index, document] of documents.entries()) {
        document.resetTo(now.documents[index] ?? document.stored);
        this.touched.add(document);
      }
      this.putFirst(now.jobs);
    });
    this.saveWanted = true;
    const again = new Set(now.jobs.map(({ id }) => id));
    for (const job of jobs) {
      if (again.has(job.id)) continue;
      // Another tab did the job. If no caller here waits for it, that tab shows any refusal.
      if (this.takers.has(job.id)) this.answer(job);
      this.outcomes.delete(job.id);
    }
  }

  /** Notes a failed save. The documents are kept, so that the next save tries them again. */
  private fail(error: unknown, documents: OpenDocument[]): void {
    for (const document of documents) this.touched.add(document);
    this.failure.value = (error as Error).message;
    const known = new Set([...this.unsaved.peek(), ...documents]);
    this.unsaved.value = [...known].filter((document) => document.isAhead());
  }

  /**
   * Answers a job's taker. If they are gone or were answered already, a refusal shows on the
   * document.
   */
  private answer({ id, keys }: Job): void {
    const [taker, outcome] = [this.takers.get(id), this.outcomes.get(id)];
    this.takers.delete(id);
    this.outcomes.delete(id);
    if (!outcome) return;
    taker?.(outcome);
    const [document] = this.documents.allHeld(keys);
    if (taker || !document || !("error" in outcome)) return;
    document.refusals.value = [...new Set([...document.refusals.peek(), outcome.error.message])];
    this.troubled.add(document);
  }

  private async countWrite<Result>(write: Promise<Result>): Promise<Result> {
    this.writes.value = this.writes.peek() + 1;
    try {
      return await write;
    } finally {
      this.writes.value = this.writes.peek() - 1;
    }
  }
}
