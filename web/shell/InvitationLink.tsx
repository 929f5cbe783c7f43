/** A link that admits another device to a channel, to copy or to scan. */

import "./link.css";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { CopyButton } from "../ui/CopyButton";
import { hasQrCode, QrCode } from "./QrCode";
import { isLocal } from "./reach";

interface Props {
  link: string;
  /** Words that complete the link's name, such as "to the live table". */
  purpose: string;
  /** Whether the code starts in view. It then stays, since someone may be scanning it. */
  showsCode: boolean;
  /** What the link lets its holder do. */
  children: ComponentChildren;
}

export function InvitationLink({ link, purpose, showsCode, children }: Props) {
  const [wasShown] = useState(showsCode);
  return (
    <section class="stack">
      <p>
        {children}
        {isLocal(link) &&
          " It leads to this computer alone: for other devices, use pyrules serve --host."}
      </p>
      <div class="invitation-link">
        <input
          class="share-address"
          aria-label={`Link ${purpose}`}
          readOnly
          value={link}
          onFocus={(event) => event.currentTarget.select()}
        />
        <CopyButton text={link}>Copy link</CopyButton>
      </div>
      {hasQrCode(link) && (
        <details class="invitation-code" open={wasShown}>
          <summary>QR code</summary>
          <QrCode text={link} label={`A QR code of the link ${purpose}`} />
        </details>
      )}
    </section>
  );
}
