export interface Python {
  ask(op: string, request: unknown): Promise<{ ok?: unknown; problems?: { message: string }[] }>;
  stop(): void;
}

export function startPython(): Python;
