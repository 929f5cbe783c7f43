import type { Party } from "../generated/protocol";
import { documentKey } from "./kinds";

/** The keys of a GM's screen's members from the library. Any other document has none. */
export function libraryMembers(data: unknown): string[] {
  const members = Object.entries((data as Party | undefined)?.members ?? {});
  return members.flatMap(([id, member]) =>
    member?.source === "library" ? documentKey("character", id) : [],
  );
}
