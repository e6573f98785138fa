import type { Input } from "../input/input.ts";
import { readDelimiter } from "../scanner/here-document.ts";
import type { Token } from "../scanner/tokens.ts";
import type { Command, Pipeline, Redirection, Word } from "../tree.ts";

/** What `!` and `time` add to a pipeline. */
export interface PipelinePrefix {
  readonly start: number;
  negated: boolean;
  timed?: "default" | "posix";
}

export function prefixedPipeline(prefix: PipelinePrefix, body: Pipeline | Command | undefined, end: number): Pipeline {
  if (body?.type === "Pipeline") return { ...body, ...prefix };
  return { type: "Pipeline", ...prefix, end, commands: body ? [body] : [], operators: [] };
}

/** A here-document is left with the input, which fills in its body after the next newline. */
export function redirection(input: Input, { start, value }: Token<"redirection">, word: Token<"word">): Redirection {
  const { operator, descriptor } = value;
  const { end, value: target } = word;
  let node: Redirection;
  if (operator === "<<" || operator === "<<-") {
    const { delimiter, quoted } = readDelimiter(target);
    const body: Word = { type: "Word", start: end, end, text: "", parts: [] };
    node = { type: "HereDocument", start, end, operator, delimiter, quoted, body };
    input.hereDocuments.push(node);
  } else node = { type: "Redirect", start, end, operator, target };
  return descriptor === undefined ? node : Object.assign(node, { descriptor });
}
