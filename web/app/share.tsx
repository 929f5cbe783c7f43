/** Connects the Share tab to the other features that can share a character. */

import { CampaignSection } from "../features/campaign/CampaignSection";
import { WikiSections } from "../features/embed/WikiSections";
import { ShareView } from "../features/share/ShareView";
import type { StoredSheet } from "../store";

export function ShareTab({ sheet }: { sheet: StoredSheet }) {
  return (
    <ShareView sheet={sheet}>
      <WikiSections sheet={sheet} />
      <CampaignSection sheet={sheet} />
    </ShareView>
  );
}
