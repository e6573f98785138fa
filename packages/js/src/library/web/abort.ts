import { timerFunctions } from "../loop.ts";

type Listener = (event: { readonly type: "abort"; readonly target: AbortSignal }) => void;

const listeners = new WeakMap<AbortSignal, Set<Listener>>();

export class AbortSignal {
  aborted = false;
  reason: unknown;
  onabort: Listener | null = null;

  static timeout(ms: number): AbortSignal {
    const signal = new AbortSignal();
    const reason = new DOMException("The operation was aborted due to timeout", "TimeoutError");
    timerFunctions.setTimeout(() => abort(signal, reason), ms).unref();
    return signal;
  }

  addEventListener(_type: "abort", listener: Listener): void {
    listeners.set(this, (listeners.get(this) ?? new Set<Listener>()).add(listener));
  }

  removeEventListener(_type: "abort", listener: Listener): void {
    listeners.get(this)?.delete(listener);
  }

  throwIfAborted(): void {
    if (this.aborted) throw this.reason;
  }
}

export class AbortController {
  readonly signal = new AbortSignal();

  abort(reason: unknown = new DOMException("This operation was aborted", "AbortError")): void {
    abort(this.signal, reason);
  }
}

function abort(target: AbortSignal, reason: unknown): void {
  if (target.aborted) return;
  Object.assign(target, { aborted: true, reason });
  for (const listener of [target.onabort, ...(listeners.get(target) ?? [])]) listener?.({ type: "abort", target });
}
