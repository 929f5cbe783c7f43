/** What a feature that loads later has to say above a document, such as a live table's bar. */

import { signal } from "@preact/signals";
import type { ComponentType } from "preact";
import type { OpenDocument } from "../store";

type DocumentNotice = ComponentType<{ document: OpenDocument }>;

export const addedNotices = signal<DocumentNotice[]>([]);

export function addNotice(notice: DocumentNotice): void {
  addedNotices.value = [...addedNotices.peek(), notice];
}
