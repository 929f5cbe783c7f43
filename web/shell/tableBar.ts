import { signal } from "@preact/signals";
import type { ComponentType } from "preact";
import type { OpenDocument } from "../store";

/** Drawn above a document's page. It is loaded, and set, only in a browser that is at a live table. */
export const tableBar = signal<ComponentType<{ document: OpenDocument }> | undefined>(undefined);
