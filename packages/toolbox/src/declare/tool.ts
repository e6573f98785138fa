import * as z from "zod";
import type { PythonManager } from "../package-managers.ts";
import { directory, type Parameter } from "./parameters.ts";

export type Domain = "system" | "git" | "docker" | "go" | "rust" | "js" | "python" | "github" | "gitlab";

/** What a real program gets only by declaring it. */
export type Need = "network" | "credentials" | "docker";

export interface Declaration {
  readonly does: string;
  /** The words that every call starts with. */
  readonly runs: string;
  /** Other words that it starts with, if one of these parameters is given. */
  readonly runsWith?: Readonly<Record<string, string>> | undefined;
  /** The package managers whose lock files it would go against. */
  readonly notUnder?: readonly PythonManager[];
  /** The package of the project that provides its program. */
  readonly npmPackage?: string;
  /** Options are written first, and then operands, each in this order. */
  readonly takes?: Readonly<Record<string, Parameter>>;
  /** Puts `--` before the operand of this name, if it or a later one is given. */
  readonly dashesBefore?: string;
  /** Writes the operands first, for a program that wants them there. */
  readonly operandsFirst?: boolean;
  /** Adds git pathspecs that leave out what the block-list names. */
  readonly sparesBlocked?: boolean;
  /** Whether it can change anything: always, or with one of these parameters. */
  readonly mutates?: true | readonly string[];
  /** Whether it can remove or overwrite what was there. */
  readonly destroys?: boolean;
  readonly needs?: readonly Need[];
}

/** The hints of MCP. */
export interface Annotations {
  readonly readOnlyHint: boolean;
  readonly destructiveHint: boolean;
  readonly openWorldHint: boolean;
}

/** What a client is told of a tool. */
export interface TypedTool {
  readonly name: string;
  readonly description: string;
  readonly domain: Domain | "chain";
  /** The real program that it needs. A tool that runs on nacre's own utilities has none. */
  readonly program: string | undefined;
  readonly schema: z.ZodObject;
  readonly annotations: Annotations;
  /** Whether some call of it can change something. */
  readonly mutates: boolean;
  readonly needs: readonly Need[];
}

export interface DeclaredTool extends TypedTool {
  readonly domain: Domain;
  readonly declaration: Declaration;
  /** The declared ones, and `cwd`. */
  readonly parameters: ReadonlyMap<string, Parameter>;
}

const cwd = directory("The directory to run in; by default the project's root");

export function declareTools(domain: Domain, declarations: Readonly<Record<string, Declaration>>): DeclaredTool[] {
  return Object.entries(declarations).map(([name, declaration]) => {
    const { does, runs, takes, needs = [], destroys = false } = declaration;
    const parameters = new Map(Object.entries({ ...takes, cwd }));
    const mutates = declaration.mutates !== undefined;
    let schema: z.ZodObject | undefined;
    return {
      name,
      description: `${does}. Runs \`${[runs, ...Object.values(declaration.runsWith ?? {})].join("` or `")}\`.`,
      domain,
      program: domain === "system" ? undefined : runs.split(" ")[0],
      get schema() {
        schema ??= schemaOf(parameters);
        return schema;
      },
      annotations: { readOnlyHint: !mutates, destructiveHint: destroys, openWorldHint: needs.length > 0 },
      mutates,
      needs,
      declaration,
      parameters,
    };
  });
}

/** The same tools, each started by these words. */
export function runningUnder(words: string, tools: Readonly<Record<string, Declaration>>): Record<string, Declaration> {
  return Object.fromEntries(
    Object.entries(tools).map(([name, tool]) => [name, { ...tool, runs: `${words} ${tool.runs}` }]),
  );
}

function schemaOf(parameters: ReadonlyMap<string, Parameter>): z.ZodObject {
  const fields = [...parameters].map(([key, { traits }]) => {
    const { schema, required, fallback, description } = traits;
    if (fallback !== undefined) return [key, schema.default(fallback).describe(description)];
    return [key, (required ? schema : schema.optional()).describe(description)];
  });
  return z.strictObject(Object.fromEntries(fields));
}
