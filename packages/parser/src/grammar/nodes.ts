import type { Input, PendingHereDocument } from "../input/input.ts";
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
  // Spreading an optional descriptor into a node would take longer than the rest of its parsing.
  if (operator !== "<<" && operator !== "<<-") {
    if (descriptor === undefined) return { type: "Redirect", start, end, operator, target };
    return { type: "Redirect", start, end, operator, descriptor, target };
  }
  const { delimiter, quoted } = readDelimiter(target);
  const body: Word = { type: "Word", start: end, end, text: "", parts: [] };
  const document: PendingHereDocument =
    descriptor === undefined
      ? { type: "HereDocument", start, end, operator, delimiter, quoted, body }
      : { type: "HereDocument", start, end, operator, descriptor, delimiter, quoted, body };
  input.hereDocuments.push(document);
  return document;
}
