/** Writes JSON without lone surrogates (half an emoji), for which Python would refuse it all. */
export function jsonOf(data: unknown, indent?: number): string {
  // `stringify` escapes a surrogate only where it stands alone.
  return JSON.stringify(data, null, indent).replace(/\\\\|\\ud[89a-f]../g, (escaped) =>
    escaped === "\\\\" ? escaped : "\ufffd",
  );
}
