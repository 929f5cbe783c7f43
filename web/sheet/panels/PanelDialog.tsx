import type { ComponentChildren } from "preact";
import { useContext } from "preact/hooks";
import { Dialog } from "../../ui/Dialog";
import { FieldError } from "../../ui/Field";
import { Announcements } from "../Announcements";
import { useController } from "../controller";
import { WhoseSheet } from "../extension";

interface Props {
  title: string;
  tall?: boolean;
  children: ComponentChildren;
}

/** A dialog with a way back to the one that opened it. */
export function PanelDialog({ title, tall, children }: Props) {
  const controller = useController();
  const whose = useContext(WhoseSheet);
  return (
    <Dialog
      title={whose ? `${whose}: ${title}` : title}
      tall={tall}
      onClose={() => controller.close()}
      onBack={controller.panels.value.length > 1 ? () => controller.back() : undefined}
    >
      <FieldError text={controller.problem.value} />
      {children}
      <Announcements />
    </Dialog>
  );
}
