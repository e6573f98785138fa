import { print } from "../format/print.ts";
import type { ParseOptions } from "../options.ts";
import { parse } from "../parse.ts";
import { isSyntaxError } from "../parse-error.ts";
import type { Script } from "../tree.ts";

/** One step of a pipeline: it may give a new tree, facts about the script, or both. */
export interface Transform<Name extends string = string, Metadata = unknown> {
  /** The key of its metadata. */
  readonly name: Name;
  apply(script: Script, earlier: Readonly<Record<string, unknown>>): { script?: Script; metadata?: Metadata };
}

export interface Transformed<Transforms extends readonly Transform[] = readonly Transform[]> {
  /** The source itself, if no step changed the tree. */
  readonly text: string;
  readonly script: Script;
  readonly metadata: {
    readonly [Step in Transforms[number] as Step["name"]]: Step extends Transform<string, infer Value> ? Value : never;
  };
}

/**
 * Passes a script through each step in turn. A changed tree is printed and parsed again, so the next step sees true
 * positions and `text`. Throws a `ParseError` for the source, and an `Error` naming a step that breaks the syntax.
 */
export function transform<const Transforms extends readonly Transform[]>(
  source: string,
  transforms: Transforms,
  options?: ParseOptions,
): Transformed<Transforms> {
  const names = transforms.map(({ name }) => name);
  const repeated = names.find((name, index) => names.indexOf(name) < index);
  if (repeated !== undefined) throw new TypeError(`two transforms are named ${JSON.stringify(repeated)}`);
  let text = source;
  let script = parse(source, options);
  let metadata = {};
  for (const step of transforms) {
    const result = apply(step, script, metadata);
    if (result.metadata !== undefined) metadata = { ...metadata, [step.name]: result.metadata };
    if (!result.script || result.script === script) continue;
    text = print(result.script);
    script = parseOutput(step, text, options);
  }
  return { text, script, metadata: metadata as Transformed<Transforms>["metadata"] };
}

/** A `ParseError` of the step's own must not pass for one in the source. */
function apply(step: Transform, script: Script, earlier: Readonly<Record<string, unknown>>) {
  try {
    return step.apply(script, earlier);
  } catch (cause) {
    if (!isSyntaxError(cause)) throw cause;
    throw new Error(`the transform ${JSON.stringify(step.name)} failed: ${cause.message}`, { cause });
  }
}

function parseOutput({ name }: Transform, text: string, options: ParseOptions | undefined): Script {
  try {
    return parse(text, options);
  } catch (cause) {
    if (!isSyntaxError(cause)) throw cause;
    throw new Error(`the transform ${JSON.stringify(name)} made a script that does not parse: ${cause.message}`, {
      cause,
    });
  }
}
