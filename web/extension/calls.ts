// Calls and their replies over any channel. `jevelin/extension/bridge.py` speaks the same.

/** `code` names a phrase under `reason.`; the message is technical detail. */
export class Problem extends Error {
  constructor(
    readonly code: string,
    message = "",
  ) {
    super(message);
  }
}

export interface Call {
  id: number;
  name: string;
  arguments: unknown[];
}

export interface Reply {
  id: number;
  result?: unknown;
  problem?: { code: string; message: string };
}

// biome-ignore lint/suspicious/noExplicitAny: each service has arguments of its own
export type Services = Record<string, (...given: any[]) => unknown>;

export class Caller {
  private last = 0;
  private ended?: Problem;
  private readonly waiting = new Map<number, PromiseWithResolvers<unknown>>();

  constructor(private readonly post: (call: Call) => void) {}

  async ask<T>(name: string, ...given: unknown[]): Promise<T> {
    if (this.ended) throw this.ended;
    const reply = Promise.withResolvers<unknown>();
    this.waiting.set(++this.last, reply);
    this.post({ id: this.last, name, arguments: given });
    return reply.promise as Promise<T>;
  }

  hear({ id, result, problem }: Reply): void {
    if (problem) this.waiting.get(id)?.reject(new Problem(problem.code, problem.message));
    else this.waiting.get(id)?.resolve(result);
    this.waiting.delete(id);
  }

  /** The other end is gone for good. */
  end(problem: Problem): void {
    this.ended = problem;
    for (const reply of this.waiting.values()) reply.reject(problem);
    this.waiting.clear();
  }
}

/** `otherwise` is the code of a failure that has none of its own. */
export async function serve(services: Services, call: Call, otherwise: string): Promise<Reply> {
  try {
    return { id: call.id, result: await (services[call.name] as Services[string])(...call.arguments) };
  } catch (error) {
    const message = String((error as Error)?.message ?? error);
    return { id: call.id, problem: { code: error instanceof Problem ? error.code : otherwise, message } };
  }
}
