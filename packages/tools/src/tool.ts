import type { Result } from "./result.ts";

/** The parts of JSON Schema that help and the reading of arguments use. */
export interface JsonSchema {
  readonly type?: string | readonly string[];
  /** A string whose format is `binary` takes a file. */
  readonly format?: string;
  readonly contentMediaType?: string;
  readonly contentEncoding?: string;
  readonly nullable?: boolean;
  readonly readOnly?: boolean;
  readonly description?: string;
  readonly properties?: Readonly<Record<string, JsonSchema>>;
  readonly required?: readonly string[];
  readonly additionalProperties?: boolean | JsonSchema;
  readonly items?: JsonSchema;
  readonly enum?: readonly unknown[];
  readonly default?: unknown;
  readonly anyOf?: readonly JsonSchema[];
  readonly oneOf?: readonly JsonSchema[];
  readonly allOf?: readonly JsonSchema[];
}

export type ToolArguments = Record<string, unknown>;

/** A tool's request for input from the person. */
export interface Elicitation {
  /** The tool's path, or the name of its server. */
  readonly tool: string;
  readonly message: string;
  readonly schema?: JsonSchema | undefined;
}

export type ElicitationAnswer =
  { readonly action: "accept"; readonly content?: ToolArguments } | { readonly action: "decline" | "cancel" };

export type Elicit = (request: Elicitation) => Promise<ElicitationAnswer>;

export interface ToolContext {
  /** Aborted when the run that called the tool is stopped. */
  readonly signal: AbortSignal;
  elicit(message: string, schema?: JsonSchema): Promise<ElicitationAnswer>;
}

/** A function of the host, whichever source it came from. */
export interface Tool {
  /** Such as `math.add`: the command's name, a dot, and the subcommand. */
  readonly path: string;
  readonly description: string;
  readonly input: JsonSchema;
  call(args: ToolArguments, context: ToolContext): Promise<unknown>;
}

export interface SourceTool extends Tool {
  call(args: ToolArguments, context: ToolContext): Promise<Result>;
  /** Set if it runs in this process, and so takes a fraction as a `number`, however many digits that loses. */
  readonly isInline?: boolean;
}

/** The tools of one source, and how to let go of it. */
export interface Toolset {
  readonly tools: readonly SourceTool[];
  close?(): Promise<void>;
}

/** A name from a server, made fit for one segment of a path. */
export function toSegment(name: string): string {
  return name.replace(/[^\w-]+/g, "_").replace(/^-/, "_") || "_";
}

/** The name, with a number if it is taken; it is taken from then on. */
export function claimName(name: string, taken: Set<string>): string {
  let free = name;
  for (let count = 2; taken.has(free); count++) free = `${name}${count}`;
  taken.add(free);
  return free;
}
