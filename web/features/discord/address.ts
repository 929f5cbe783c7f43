/** As `pyrules/site/pages.py` has it in the page's policy. */
const WEBHOOKS = "https://discord.com/api/webhooks/";

const ADDRESS =
  /^<?https:\/\/(?:(?:ptb|canary)\.)?discord(?:app)?\.com\/api(?:\/v\d+)?\/webhooks\/(\d+\/[\w-]+)\/?(\?[^\s>]*)?>?$/i;

/** Without `wait`, Discord reports no error for a message that it drops. */
export function webhookAddress(pasted: string): string {
  const [, path, query] = ADDRESS.exec(pasted.trim()) ?? [];
  if (!path) throw new Error(`This is not a webhook’s address. One begins with ${WEBHOOKS}`);
  const kept = new URLSearchParams({ wait: "true" });
  const thread = new URLSearchParams(query).get("thread_id");
  if (thread) kept.set("thread_id", thread);
  return `${WEBHOOKS}${path}?${kept}`;
}
