import { engine } from "../engine";
import type { Operations, WithOthers } from "../generated/protocol";
import { messageOf } from "../ui/message";
import { useLoaded } from "../ui/useLoaded";

/** Asks Python again whenever the request changes, if there is one. The last good reply stays meanwhile. */
export function useAnswer<Op extends keyof Operations>(
  op: Op,
  request?: Operations[Op]["request"],
): { reply?: Operations[Op]["reply"]; error?: string } {
  // A character may carry a whole game, so compare characters by identity and not as JSON.
  const { character, others = {}, ...question } = (request ?? {}) as Partial<WithOthers>;
  const { result, error } = useLoaded(
    () => request && engine.call(op, request),
    [op, character, JSON.stringify(request && question), ...Object.values(others)],
  );
  return { reply: result, error: error ? messageOf(error) : undefined };
}
