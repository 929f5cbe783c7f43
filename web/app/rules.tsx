/** Connects the rules' pages to the embed feature, whose calculators they use. */

import { openEmbedDialog } from "../features/embed/open";
import { rulesPage } from "../features/rules/RulesPage";
import { RulesView } from "../features/rules/RulesView";
import type { LiveSheet } from "../store/live";

export function openRules(parts: string[]) {
  return rulesPage(parts, openEmbedDialog);
}

export function RulesTab({ sheet }: { sheet: LiveSheet }) {
  return <RulesView sheet={sheet} tryRule={openEmbedDialog} />;
}
