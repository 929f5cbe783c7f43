import type { ComponentChildren } from "preact";
import { SINGLE_FILE, singleFileWith } from "../../engine/singleFile";
import { saveFile } from "../../shell/download";
import { attempt } from "../../shell/overlay";

/** Links to the one-file download. It is not cached, so offline this explains the failure. */
export function SingleFileLink({ children }: { children: ComponentChildren }) {
  function save(event: MouseEvent): void {
    event.preventDefault();
    attempt("The file can’t be downloaded", async () => {
      saveFile(SINGLE_FILE, await singleFileWith(), "text/html");
    });
  }
  return (
    <a href={SINGLE_FILE} download={SINGLE_FILE} onClick={save}>
      {children}
    </a>
  );
}
