import type { CampaignFile } from "../../generated/protocol";
import { closeOverlay, showOverlay } from "../../shell/overlay";
import { type Arrival, meet } from "../../store/arrivals";
import { Dialog } from "../../ui/Dialog";
import { CampaignArrival } from "./CampaignArrival";

/** Meets the campaign that a character carries, as if it had come in a link of its own. */
export async function offerCampaign(campaign: CampaignFile): Promise<void> {
  const copies = [{ kind: "campaign", id: campaign.id, data: { ...campaign } }];
  const [arrival] = (await meet({ copies, source: "link" })) as [Arrival];
  showOverlay(
    <Dialog title={campaign.name} onClose={closeOverlay}>
      <CampaignArrival arrival={arrival} onDone={closeOverlay} />
    </Dialog>,
  );
}
