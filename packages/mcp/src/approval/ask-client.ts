import type { Caller, Form, Reply } from "../session/call.ts";

/** Nobody reads a question and dismisses it sooner than this. */
const readingMs = 1000;

/** Puts a question to the person in their client. It gives `undefined` if that has no forms, or dismisses them by itself. */
export async function askClient({ ask }: Caller, form: Form, signal: AbortSignal): Promise<Reply | undefined> {
  const start = Date.now();
  const reply = await ask?.(form, signal);
  const wasSeen = reply?.action === "accept" || signal.aborted || Date.now() - start >= readingMs;
  return wasSeen ? reply : undefined;
}
