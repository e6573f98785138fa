import type { CompiledScript } from "@x/interpreter";
import type { Limits, Process, Task } from "@x/kernel";
import { ParseError, type Transform, transform } from "@x/parser";
import { link, type TranslatedScript } from "@x/translate/runtime";

/** A script as it will run. */
export interface Prepared {
  readonly script: string | CompiledScript;
  /** What the permit checks. */
  readonly text: string;
  readonly metadata?: Readonly<Record<string, unknown>>;
  /** Present if the script must not start. It reports why, and gives the status. */
  readonly refuse?: (process: Process) => Task<number>;
}

/** Passes a script through the shell's transforms. If they change a translated one, their text runs in its place. */
export function prepare(given: string | TranslatedScript, transforms: readonly Transform[], limits: Limits): Prepared {
  const script = typeof given === "string" ? given : link(given);
  const source = typeof script === "string" ? script : script.source;
  if (transforms.length === 0) return { script, text: source };
  try {
    const { text, metadata } = transform(source, transforms, { limits, comments: true });
    return { script: text === source ? script : text, text, metadata };
  } catch (error) {
    if (!(error instanceof ParseError)) throw error;
    return { script, text: source, metadata: {}, refuse: (process) => reportSyntaxError(process, error) };
  }
}

/** Bash would run the lines before the error, but here they would escape the transforms. */
function* reportSyntaxError(process: Process, { limit, line, message }: ParseError): Task<number> {
  if (limit) process.budget.exceed(limit);
  yield* process.stderr.write(`nacre: line ${line}: ${message}\nnacre: nothing was run\n`);
  return 2;
}
