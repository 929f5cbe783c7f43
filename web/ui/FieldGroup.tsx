import type { ComponentChildren } from "preact";

/**
 * Fields that are never submitted. They are a form all the same, since at each keystroke Chrome's
 * autofill reads every field of the form, or else every field of the page that is in none.
 */
export function FieldGroup(props: { class: string; children: ComponentChildren }) {
  return <form {...props} onKeyDown={ignoreEnter} onSubmit={(event) => event.preventDefault()} />;
}

/**
 * Stops Enter from submitting, which a sandboxed frame reports as an error before we can cancel it.
 */
function ignoreEnter(event: KeyboardEvent): void {
  if (event.key === "Enter" && event.target instanceof HTMLInputElement) event.preventDefault();
}
