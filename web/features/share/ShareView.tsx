import "./share.css";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { engine, sharedAddress } from "../../engine";
import { EngineProgress } from "../../engine/Progress";
import type { Character } from "../../generated/protocol";
import { printWanted } from "../../sheet/printing";
import { DownloadButton } from "../../shell/DownloadButton";
import { Link } from "../../shell/Link";
import { hasQrCode, QrCode } from "../../shell/QrCode";
import { Reasons } from "../../shell/Reasons";
import { isLocal } from "../../shell/reach";
import { fileOf, type StoredSheet } from "../../store";
import { noteLinked } from "../../store/arrivals";
import { Button } from "../../ui/Button";
import { Check } from "../../ui/Field";
import { useLoaded } from "../../ui/useLoaded";
import { nameOf } from "../../ui/wording";

/** `children` are other features' ways to share. */
export function ShareView({
  sheet,
  children,
}: {
  sheet: StoredSheet;
  children: ComponentChildren;
}) {
  const [template, setTemplate] = useState(false);
  // There is no link while actions are pending.
  const character = sheet.stale.value ? undefined : sheet.character.value;
  const { result, error } = useLoaded(async () => {
    if (!character) return undefined;
    const copy = sheet.copy();
    if (!template) noteLinked(copy);
    const request = { character: fileOf<Character>(copy), base: sharedAddress(), template };
    return { character, template, link: await engine.call("files.link", request) };
  }, [character, template]);
  const current = result?.character === character && result?.template === template;
  const link = current ? result?.link : undefined;
  const name = nameOf(sheet.character.value);
  return (
    <div class="share">
      <div class="share-ways">
        <section class="stack" aria-labelledby="share-link">
          <h2 id="share-link" class="ruled">
            Send a link
          </h2>
          <p>
            The whole character is inside the link, notes included, and no server sees it. It is a
            copy of this moment: after a change, send a new one.
          </p>
          {link && (
            <Link
              link={link}
              name={name}
              label="Link to this character"
              file={<DownloadButton sheet={sheet} />}
            />
          )}
          {error !== undefined && <Reasons error={error} />}
          {engine.status.value.state === "loading" && <EngineProgress />}
          <Check
            label="Share as a template"
            note="Each receiver gets a character of their own, which never updates yours."
            checked={template}
            onChange={setTemplate}
          />
        </section>
        <section class="stack" aria-labelledby="share-file">
          <h2 id="share-file" class="ruled">
            Keep a copy
          </h2>
          <p>A file has the portrait too, and opens with Import on any device.</p>
          <div class="cluster">
            <DownloadButton sheet={sheet} />
            <Button icon="print" onClick={printPlay}>
              Print the sheet
            </Button>
          </div>
        </section>
        {children}
      </div>
      {link && hasQrCode(link) && (
        <figure class="share-code card">
          <QrCode text={link} label={`A QR code of the link to ${name}`} />
          <figcaption class="soft">
            {isLocal(link)
              ? "A phone can open this once the site is hosted, or served over Wi-Fi."
              : "Across the table? Scan it with a phone’s camera."}
          </figcaption>
        </figure>
      )}
    </div>
  );
}

/** Switches to the Play tab, which is the last part of the address, and prints it. */
function printPlay(): void {
  printWanted.value = true;
  location.hash = location.hash.replace(/[^/]*$/, "play");
}
