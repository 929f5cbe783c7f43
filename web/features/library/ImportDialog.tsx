import { useEffect, useRef, useState } from "preact/hooks";
import { engine } from "../../engine";
import { EngineProgress } from "../../engine/Progress";
import { closeOverlay } from "../../shell/overlay";
import { go } from "../../shell/router";
import { Button } from "../../ui/Button";
import { Dialog } from "../../ui/Dialog";
import { Field } from "../../ui/Field";
import { FileButton } from "../../ui/FileButton";
import { ImportReport } from "./ImportReport";
import { type Importers, importAll, type Report, type Source } from "./importing";

const INVITATION = /#\/(table|devices)\/([\w.-]+)/;
const NOTHING_PASTED = "Nothing was pasted. Copy a link first, or paste it into this box yourself.";

export function ImportDialog({ files, importers }: { files: File[]; importers: Importers }) {
  const [pasted, setPasted] = useState("");
  const [unpasted, setUnpasted] = useState(false);
  const [progress, setProgress] = useState<number>();
  const [report, setReport] = useState<Report>();
  const open = useRef(true);

  async function take(sources: Source[]) {
    // An invitation holds nothing to import, and has a page of its own.
    const [, route, invitation] =
      INVITATION.exec(sources.length === 1 ? `${sources[0]}` : "") ?? [];
    if (route && invitation) return go(route, invitation);
    if (!sources.length) return;
    setProgress(0);
    const report = await importAll(sources, importers, setProgress);
    setProgress(undefined);
    setReport(report);
    const { added, same, differing, screens, problems } = report;
    const [only, another] = [...added, ...same, ...differing, ...screens, ...problems];
    const { copy } = added[0] ?? {};
    // The player may have closed the dialog and moved on.
    if (only && !another && copy?.kind === "character" && !copy.binned && open.current) {
      go("sheet", copy.id);
    }
  }

  /** Reads the clipboard, since links never open in an installed app on an iPhone. */
  async function paste() {
    const text = await navigator.clipboard.readText().catch(() => "");
    setUnpasted(!text.trim());
    if (!text.trim()) return;
    setPasted(text);
    take([text]);
  }

  useEffect(() => {
    take(files);
    return () => {
      open.current = false;
    };
  }, []);

  const busy = progress !== undefined;
  return (
    <Dialog title={report && !busy ? titleOf(report) : "Import"} onClose={closeOverlay}>
      {busy ? (
        <Progress share={progress} />
      ) : report ? (
        <ImportReport report={report} onBack={() => setReport(undefined)} />
      ) : (
        <>
          <div class="import-file stack">
            <FileButton onChosen={take}>Choose files</FileButton>
            <p class="soft">
              A character, a campaign, a whole backup, or a game’s .toml and .csv files. You can
              also drop files on any page.
            </p>
          </div>
          <form
            class="stack"
            onSubmit={(event) => {
              event.preventDefault();
              take([pasted]);
            }}
          >
            <Field
              label="Or paste a link"
              hint="A whole message with several links works too."
              error={unpasted && !pasted ? NOTHING_PASTED : undefined}
            >
              {(control) => (
                <textarea
                  {...control}
                  rows={3}
                  required
                  spellcheck={false}
                  value={pasted}
                  onInput={(event) => setPasted(event.currentTarget.value)}
                />
              )}
            </Field>
            <div class="cluster version-choices">
              {"clipboard" in navigator && "readText" in navigator.clipboard && (
                <Button icon="copy" onClick={paste}>
                  Paste
                </Button>
              )}
              <Button type="submit" kind="primary">
                Import link
              </Button>
            </div>
          </form>
        </>
      )}
    </Dialog>
  );
}

function Progress({ share }: { share: number }) {
  if (engine.status.value.state !== "ready") return <EngineProgress />;
  return (
    <label class="soft">
      Importing…
      <progress value={share} />
    </label>
  );
}

function titleOf({ added, same, differing, screens }: Report): string {
  if (screens.length || differing.length) return "Your choice";
  return added.length || same.length ? "Imported" : "Nothing was imported";
}
