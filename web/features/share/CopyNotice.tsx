import "./share.css";
import { effect } from "@preact/signals";
import { useEffect, useLayoutEffect } from "preact/hooks";
import { revisit } from "../../shell/router";
import { ToInstalledApp } from "../../shell/ToInstalledApp";
import { listCards, onChange, type StoredSheet } from "../../store";
import { noteShared } from "../../store/arrivals";
import { Button } from "../../ui/Button";
import { Notice } from "../../ui/Notice";
import { dateText } from "../../ui/wording";

export function CopyNotice({ changed, sheet }: { changed?: string; sheet: StoredSheet }) {
  const { key, provisional } = sheet.document;
  // If another tab adds this character, reopen the link, so that no edit overwrites that copy.
  useEffect(
    () =>
      onChange(async () => {
        const added = (await listCards("character")).some((card) => card.key === key);
        if (added && provisional.peek()) revisit();
      }),
    [],
  );
  // Keep this version as the base for merging the sender's next link.
  useLayoutEffect(() => {
    const arrived = sheet.copy();
    return effect(() => {
      if (!provisional.value) noteShared([arrived]);
    });
  }, []);
  if (!provisional.value) return null;
  return (
    <>
      <Notice>
        <div class="spread">
          <p>{changed ? `A copy from ${dateText(changed)}.` : "A copy from a link."}</p>
          <Button onClick={() => sheet.keep()}>Add to library</Button>
        </div>
      </Notice>
      <ToInstalledApp />
    </>
  );
}
