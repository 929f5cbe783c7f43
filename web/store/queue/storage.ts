/** What the queue asks of the place where documents and jobs are kept. */

import type { OpenDocument, Stored } from "./openDocument";
import type { Job } from "./task";

export interface DocumentStorage {
  load(key: string): Promise<Stored | undefined>;
  /** Every tab's waiting jobs, in the order taken. */
  waiting(): Promise<Job[]>;
  isDone(id: string): Promise<boolean>;
  /**
   * Stores those documents that are provisional, and puts a job at the end of the line. It
   * finishes even if the tab closes now. Where it rejects, the job still has its place.
   */
  add(documents: OpenDocument[], provisionals: OpenDocument[], job?: Job): Promise<void>;
  /**
   * Stores the documents and marks the jobs that led to them as done, all or nothing. It refuses,
   * with a `Conflict`, unless the documents started from the stored versions, and the jobs are not
   * done yet and are the first in line for them.
   */
  save(documents: OpenDocument[], jobs: Job[]): Promise<Conflict | undefined>;
  /** Stores the views of saved documents. They can be worked out again, so this never rejects. */
  saveViews(documents: OpenDocument[]): Promise<void>;
}

export interface Conflict {
  /** Each document as it is stored now. */
  documents: (Stored | undefined)[];
  /** What is still to be done to them, in order: the jobs not done elsewhere, and any before them. */
  jobs: Job[];
}

/** For sheets that are kept nowhere, such as an embed's. */
export const NO_STORAGE: DocumentStorage = {
  load: async () => undefined,
  waiting: async () => [],
  isDone: async () => false,
  add: async () => {},
  save: async () => undefined,
  saveViews: async () => {},
};
