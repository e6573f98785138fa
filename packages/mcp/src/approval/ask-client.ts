import type { Caller, Form, Reply } from "../session/call.ts";

/** Nobody reads a question and declines it sooner than this. */
const readingMs = 1000;

/** Puts a question to the person in their client. It gives `undefined` if that has no forms, or declines by itself. */
export async function askClient({ ask }: Caller, form: Form, signal: AbortSignal): Promise<Reply | undefined> {
  const start = Date.now();
  const reply = await ask?.(form, signal);
  return reply?.action === "decline" && Date.now() - start < readingMs ? undefined : reply;
}
