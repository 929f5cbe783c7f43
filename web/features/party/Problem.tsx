import { useController } from "../../sheet/controller";
import { FieldError } from "../../ui/Field";

/** Why the last tap on the sheet around it was refused. */
export function Problem() {
  return <FieldError text={useController().problem.value} />;
}
