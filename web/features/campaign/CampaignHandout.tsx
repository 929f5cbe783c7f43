import { engine, sharedAddress } from "../../engine";
import type { CampaignFile } from "../../generated/protocol";
import { saveCopy } from "../../shell/download";
import { Link } from "../../shell/Link";
import { attempt } from "../../shell/overlay";
import { hasQrCode, QrCode } from "../../shell/QrCode";
import { Reasons } from "../../shell/Reasons";
import { go } from "../../shell/router";
import { fileOf, type OpenDocument, setBinned } from "../../store";
import { noteLinked } from "../../store/arrivals";
import { Button } from "../../ui/Button";
import { useLoaded } from "../../ui/useLoaded";

/** Buttons to share a campaign as a link or a file, and to delete it. */
export function CampaignHandout({ document }: { document: OpenDocument<CampaignFile> }) {
  const name = document.data.value?.name ?? "";
  const { result: link, error } = useLoaded(() => {
    noteLinked(document.copy());
    const campaign = fileOf(document.copy()) as CampaignFile;
    return engine.call("campaign.link", { campaign, base: sharedAddress() });
  }, [document.data.value]);
  const bin = () =>
    attempt("It can’t be deleted", () => setBinned([document.key], true).then(() => go("")));
  const file = (
    <Button icon="download" onClick={() => saveCopy(document.copy())}>
      Download file
    </Button>
  );
  return (
    <section class="stack" aria-labelledby="campaign-handout">
      <h2 id="campaign-handout" class="ruled">
        Hand it to the players
      </h2>
      <p>
        The link holds the rules as they are now. After a change, send a new one: each player sees
        what it does to their character before accepting.
      </p>
      {error !== undefined ? (
        <Reasons error={error} />
      ) : (
        link && <Link {...{ link, name, file }} label="Link to this campaign" />
      )}
      {link && error === undefined && hasQrCode(link) && (
        <details>
          <summary>QR code</summary>
          <QrCode text={link} label={`A QR code of the link to ${name}`} />
        </details>
      )}
      <div class="cluster">
        {file}
        <Button kind="quiet danger" icon="trash" onClick={bin}>
          Move to the bin
        </Button>
      </div>
    </section>
  );
}
