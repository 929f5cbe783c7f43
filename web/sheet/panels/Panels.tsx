import { ChoicePanel } from "../choices/ChoicePanel";
import { type Panel, useController } from "../controller";
import { RulingChoices } from "../own/Rulings";
import { EntryPanel, PickerPanel } from "../picker/Entry";
import { ComparePanel } from "../targets/ComparePanel";
import { FoePanel } from "../targets/FoePanel";
import { TargetsPanel } from "../targets/TargetsPanel";
import { AttemptPanel } from "./AttemptPanel";
import { DicePanel } from "./DicePanel";
import { HistoryPanel } from "./HistoryPanel";
import { ModifierPanel } from "./ModifierPanel";
import { OddsPanel } from "./OddsPanel";
import { CounterPanel, OverridePanel } from "./OwnPanels";
import { PanelDialog } from "./PanelDialog";
import { RowPanel } from "./RowPanel";
import { SectionsPanel } from "./SectionsPanel";
import { WhyPanel } from "./WhyPanel";
import "./panels.css";

/** The open dialogs. Only the last is seen, and the others keep their place beneath it. */
export function Panels() {
  return (
    <>
      {useController().panels.value.map((panel, index) => (
        <PanelOf key={`${index} ${panel.kind}`} panel={panel} />
      ))}
    </>
  );
}

function PanelOf({ panel }: { panel: Panel }) {
  const { sheet } = useController();
  switch (panel.kind) {
    case "why":
      return <WhyPanel {...panel} />;
    case "row":
      return <RowPanel {...panel} />;
    case "picker":
      return <PickerPanel {...panel} />;
    case "entry":
      return <EntryPanel {...panel} />;
    case "choice":
      return <ChoicePanel key={panel.id} {...panel} />;
    case "ruling":
      return (
        <PanelDialog title={sheet.game.value.rulings[panel.id]?.label ?? "Ruling"}>
          <RulingChoices id={panel.id} />
        </PanelDialog>
      );
    case "modifier":
      return <ModifierPanel {...panel} />;
    case "override":
      return <OverridePanel {...panel} />;
    case "counter":
      return <CounterPanel {...panel} />;
    case "attempt":
      return <AttemptPanel {...panel} />;
    case "targets":
      return <TargetsPanel {...panel} />;
    case "compare":
      return <ComparePanel {...panel} />;
    case "foe":
      return <FoePanel {...panel} />;
    case "odds":
      return <OddsPanel {...panel} />;
    case "sections":
      return <SectionsPanel {...panel} />;
    case "dice":
      return <DicePanel />;
    case "history":
      return <HistoryPanel />;
  }
}
