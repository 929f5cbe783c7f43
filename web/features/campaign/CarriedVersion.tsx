/** A character may arrive with a version of its campaign that the library has never had. */

import { useComputed } from "@preact/signals";
import { engine } from "../../engine";
import type { CampaignFile, Character } from "../../generated/protocol";
import { attempt } from "../../shell/overlay";
import { documentKey, type OpenDocument, store } from "../../store";
import { isUnknownVersion } from "../../store/references";
import { Button } from "../../ui/Button";
import { Notice } from "../../ui/Notice";
import { useLoaded } from "../../ui/useLoaded";

export function CarriedVersion({ document }: { document: OpenDocument }) {
  const held = useComputed(() => (document.data.value as Character | undefined)?.campaign).value;
  const kept = document.referents.value.get(documentKey("campaign", held?.id ?? ""))?.version.value;
  const character = document.data.peek() as Character;
  const isUnknown =
    kept && !kept.filing.binned && !document.provisional.value && isUnknownVersion(character, kept);
  // The two may differ only in names that the game has changed, which Python knows of.
  const { result } = useLoaded(
    () =>
      isUnknown
        ? engine.call("campaign.carried", { character, campaign: kept.data as CampaignFile })
        : undefined,
    [isUnknown, held, kept?.data],
  );
  const carried = isUnknown && result?.campaign;
  if (!carried) return null;
  const compare = async () => (await import("./offerCampaign")).offerCampaign(carried);
  const keep = () => store.change("campaign.keep_carried", {}, [document.key]);
  return (
    <Notice>
      <p>
        This character has another version of <bdi>{carried.name}</bdi> than your library.
      </p>
      <div class="cluster">
        <Button onClick={() => attempt("They can’t be compared", compare)}>Compare</Button>
        <Button onClick={() => attempt("This can’t be saved", keep)}>Leave as is</Button>
      </div>
    </Notice>
  );
}
