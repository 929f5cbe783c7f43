import { Announcer } from "../ui/Announcer";
import { useController } from "./controller";

/** Reads out what the sheet just did. A modal dialog hides the sheet's, so it has its own. */
export function Announcements() {
  return <Announcer {...useController().said.value} />;
}
