/** What the player must know about how their work is kept. Usually, nothing. */

import { type OpenDocument, setBinned, store } from "../store";
import { TROUBLES, trouble } from "../store/database/connection";
import { nounOf } from "../store/kinds";
import { Button } from "../ui/Button";
import { Dismissible } from "../ui/Dismissible";
import { Notice } from "../ui/Notice";
import { addedNotices } from "./addedNotices";
import { BackupButton } from "./BackupButton";
import { saveCopy } from "./download";
import { attempt } from "./overlay";

export function DocumentNotices({ document }: { document: OpenDocument }) {
  const { key, kind, binned, erased, refusals } = document;
  const restore = () =>
    attempt("It can’t be restored", () =>
      erased.value ? store.write("Brought back", { [key]: erased.value }) : setBinned([key], false),
    );
  const forgetRefusals = () => {
    refusals.value = [];
  };
  return (
    <>
      {addedNotices.value.map((Added, index) => (
        <Added key={index} document={document} />
      ))}
      {(binned.value || erased.value !== undefined) && (
        <Notice tone="warning">
          <div class="spread">
            <p>
              This {nounOf(kind)}{" "}
              {erased.value
                ? "was deleted for good. Only this tab still has it."
                : "is in the bin."}
            </p>
            <Button onClick={restore}>Restore</Button>
          </div>
        </Notice>
      )}
      {refusals.value.length > 0 && (
        <Dismissible
          tone="warning"
          text={`An edit that had to wait was refused. ${refusals.value.join(" ")}`}
          onDismiss={forgetRefusals}
        />
      )}
    </>
  );
}

/** On every page, since not every browser warns before a tab with unsaved work is closed. */
export function StorageNotice() {
  const [only, another] = store.unsaved.value;
  if (!only) return trouble.value ? <Notice tone="danger">{TROUBLES[trouble.value]}</Notice> : null;
  const download = async () => {
    await store.settled();
    saveCopy(only.copy());
  };
  return (
    <Notice tone="danger">
      <p>{store.failure.value} Everything still works: save a file before you close this tab.</p>
      <div class="cluster">
        {only.kind === "character" && !another ? (
          <Button icon="download" onClick={download}>
            Download file
          </Button>
        ) : (
          <BackupButton />
        )}
        <Button onClick={() => store.sync()}>Try saving again</Button>
      </div>
    </Notice>
  );
}
