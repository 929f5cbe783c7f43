/** `<pyrules-sheet>`: an embed in a shadow root. All on a page share one engine. */

import "../../ui/index.css";
import { render } from "preact";
import { setSiteBase } from "../../engine";
import { Embed } from "./Embed";
import { followTheme } from "./theme";

/** Resets the app's root styles, which would show around the fallback and at the corners. */
const HOST = ":host{all:revert;display:block;margin-block:16px;color-scheme:light}";
const PIXELS_IN_A_REM = 16;

const styles = new CSSStyleSheet();

class SheetElement extends HTMLElement {
  static observedAttributes = ["data-pyrules"];

  private readonly root = this.attachShadow({ mode: "open" });
  private unfollow?: () => void;

  constructor() {
    super();
    this.root.adoptedStyleSheets = [styles];
    // The host page can't see that a field in a shadow root has the focus, so typing would set off
    // its keyboard shortcuts.
    for (const type of ["keydown", "keypress", "keyup"]) {
      this.root.addEventListener(type, (event) => {
        if ((event.target as Element).closest("input, select, textarea")) event.stopPropagation();
      });
    }
  }

  connectedCallback(): void {
    this.unfollow = followTheme(this);
    this.draw();
  }

  disconnectedCallback(): void {
    this.unfollow?.();
    this.unfollow = undefined;
    render(null, this.root);
  }

  attributeChangedCallback(): void {
    if (this.unfollow) this.draw();
  }

  private draw(): void {
    const adopt = ({ options: { theme } }: { options: { theme?: string } }) => {
      if (!theme) return;
      this.unfollow?.();
      this.dataset.theme = theme;
    };
    render(
      <Embed token={this.dataset.pyrules ?? ""} onRead={adopt}>
        <slot />
      </Embed>,
      this.root,
    );
  }
}

addEventListener(
  "pyrules-loaded",
  (event) => {
    const { base, css } = (event as CustomEvent<Record<"base" | "css", string>>).detail;
    setSiteBase(base);
    // Even in a shadow root, rem follows the host page's font size, which many hosts change.
    const fixed = css.replace(/([\d.]+)rem\b/g, (_, size) => `${size * PIXELS_IN_A_REM}px`);
    styles.replaceSync(fixed + HOST);
    customElements.define("pyrules-sheet", SheetElement);
  },
  { once: true },
);
