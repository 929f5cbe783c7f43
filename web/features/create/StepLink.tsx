import type { ComponentProps } from "preact";
import { addressOf } from "../../shell/router";
import type { StoredSheet } from "../../store";
import { goToStep, stepAddress } from "./address";

type Props = Pick<ComponentProps<"a">, "class" | "aria-current" | "aria-label" | "children"> & {
  sheet: StoredSheet;
  step: string;
};

export function StepLink({ sheet, step, ...rest }: Props) {
  function keepFirst(event: MouseEvent): void {
    if (!sheet.document.provisional.peek()) return;
    event.preventDefault();
    goToStep(sheet, step);
  }
  return <a {...rest} href={addressOf(...stepAddress(sheet, step))} onClick={keepFirst} />;
}
