import * as z from "zod";

/** What a value is, which decides how it is validated and written. */
export type ParameterKind =
  | "switch"
  | "number"
  | "choice"
  | "path"
  | "entry"
  | "name"
  | "revision"
  | "requirement"
  | "text"
  | "argument"
  | "variables"
  | "input"
  | "directory"
  | "mount";

interface Traits {
  readonly kind: ParameterKind;
  readonly description: string;
  readonly schema: z.ZodType;
  /** Without one, the value is an operand. */
  readonly flag?: string | undefined;
  readonly required?: boolean;
  readonly fallback?: string | number | readonly string[];
  /** The flag and its value are two words even though the flag is long. */
  readonly apart?: boolean;
  /** Where an option goes, if not after the subcommand: before its last word, or after `--`. */
  readonly place?: "leading" | "afterDashes";
  /** Other parameters that cannot be given with this one, and those of which one must be. */
  readonly excludes?: readonly string[];
  readonly implies?: readonly string[];
  /** Set if a pipe is read in its absence: the other parameters that give the tool something to read. */
  readonly orPipe?: readonly string[];
}

/** One field of a tool's input. */
export class Parameter {
  readonly traits: Traits;

  constructor(traits: Traits) {
    this.traits = traits;
  }

  required(): Parameter {
    const { schema } = this.traits;
    return this.#with({ required: true, schema: schema instanceof z.ZodArray ? schema.min(1) : schema });
  }

  /** A list. A flag is repeated for each value. */
  many(): Parameter {
    return this.#with({ schema: z.array(this.traits.schema) });
  }

  or(fallback: NonNullable<Traits["fallback"]>): Parameter {
    return this.#with({ fallback });
  }

  apart(): Parameter {
    return this.#with({ apart: true });
  }

  leading(): Parameter {
    return this.#with({ place: "leading" });
  }

  afterDashes(): Parameter {
    return this.#with({ place: "afterDashes" });
  }

  without(...excludes: string[]): Parameter {
    return this.#with({ excludes });
  }

  onlyWith(...implies: string[]): Parameter {
    return this.#with({ implies });
  }

  orPipe(...alternatives: string[]): Parameter {
    return this.#with({ orPipe: alternatives });
  }

  #with(traits: Partial<Traits>): Parameter {
    return new Parameter({ ...this.traits, ...traits });
  }
}

type Words = readonly [description: string] | readonly [flag: string, description: string];

function parameterOf(kind: ParameterKind, schema: z.ZodType): (...words: Words) => Parameter {
  return (...words) =>
    new Parameter({ kind, schema, flag: words.length === 2 ? words[0] : undefined, description: words.at(-1)! });
}

const word = z.string().min(1);

export const flag: (flag: string, description: string) => Parameter = parameterOf("switch", z.boolean());
export const count = parameterOf("number", z.int().min(0));
/** A file or directory of the project, judged with its links followed. */
export const path = parameterOf("path", word);
/** A path that is acted on itself, even if it is a link. */
export const entry = parameterOf("entry", word);
/** An identifier: no shell metacharacter, space or leading dash. */
export const name = parameterOf("name", word);
/** A name that may also have git's `~` and `^`, but no `:`, which would reach a file or make a refspec. */
export const revision = parameterOf("revision", word);
/** A name that may also have a range of versions, as `ruff>=0.4,<1` does. */
export const requirement = parameterOf("requirement", word);
/** Any text. As an operand it may start with a dash only after `--`. */
export const text = parameterOf("text", z.string());
/** A word for the user's own program, in a place where the tool's program no longer reads options. */
export const argument = parameterOf("argument", z.string());
/** With a flag, each is written as `FLAG=NAME=VALUE`. Without one, they go into the environment. */
export const variables = parameterOf("variables", z.record(z.string(), z.string()));
/** Text for standard input. */
export const input = parameterOf("input", z.string());
export const directory = parameterOf("directory", word);
/** `PATH:TARGET` or `PATH:TARGET:ro`, where the path is the project's. */
export const mount = parameterOf("mount", word);

export function choice(values: readonly [string, ...string[]], ...words: Words): Parameter {
  return parameterOf("choice", z.enum(values))(...words);
}

export const env = variables("More environment variables");
export const args = argument("Arguments for the program").many();
