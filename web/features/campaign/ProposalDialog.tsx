import { closeOverlay, overlayCloser } from "../../shell/overlay";
import { Button } from "../../ui/Button";
import { Dialog } from "../../ui/Dialog";
import { Form } from "../../ui/Form";
import { enact, type Proposal } from "./campaigns";
import { Impact } from "./Impact";

/** Opens a `ProposalDialog` for the page's campaign. */
export type Propose = (title: string, confirm: string, terms: Omit<Proposal, "campaign">) => void;

interface Props {
  title: string;
  /** The words on the button. */
  confirm: string;
  proposal: Proposal;
}

/** Shows what a change to a campaign would do, and makes it only when asked. */
export function ProposalDialog({ title, confirm, proposal }: Props) {
  const buttons = (
    <>
      <Button onClick={closeOverlay}>Cancel</Button>
      <Button kind="primary" type="submit">
        {confirm}
      </Button>
    </>
  );
  return (
    <Dialog title={title} onClose={closeOverlay}>
      <Form onSubmit={() => enact(proposal).then(overlayCloser())} buttons={buttons}>
        <Impact proposal={proposal} />
      </Form>
    </Dialog>
  );
}
