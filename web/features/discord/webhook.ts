/** The webhook that rolls are posted to. It is in no document, so nothing carries it off this device. */

import { StoredSetting } from "../../store/setting";

export interface Webhook {
  address: string;
  /** Rolls are not posted for now. */
  paused?: boolean;
  /** Rolls that involve a GM's screen are posted too. */
  screens?: boolean;
  /** Discord says that it no longer exists. */
  gone?: boolean;
  /** How many rolls Discord refused, or may not have got. They wait for the user's decision. */
  unconfirmed?: number;
  /** Rolls are waiting because Discord can't be reached. */
  unreachable?: boolean;
  /** Discord has asked every tab to wait until this time. */
  notBefore?: number;
}

export const webhook = new StoredSetting<Webhook>("pyrules-discord");
