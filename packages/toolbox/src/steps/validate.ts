import type { Process, Task } from "@x/kernel";
import type * as z from "zod";
import type { Parameter } from "../declare/parameters.ts";
import type { DeclaredTool } from "../declare/tool.ts";
import { ToolError } from "../tool-error.ts";
import { coverings, isGuarded } from "./container.ts";
import { excludingPathspecs } from "./pathspecs.ts";
import type { Project } from "./project.ts";
import { checkVariable, checkWord, refuseDash } from "./words.ts";

/** A call whose every value has been checked and put in its place. */
export interface ValidCall {
  readonly tool: DeclaredTool;
  readonly argv: readonly string[];
  readonly prefix: readonly string[];
  readonly cwd: string;
  readonly env: Readonly<Record<string, string>>;
  readonly input: string | undefined;
  readonly mutates: boolean;
  /** Whether it hands a path of the project to a container. */
  readonly mounts: boolean;
}

interface Place {
  readonly project: Project;
  readonly process: Process;
  readonly cwd: string;
}

export function parseInput<T>(schema: z.ZodType<T>, input: unknown): T {
  const parsed = schema.safeParse(input ?? {});
  if (parsed.success) return parsed.data;
  const faults = parsed.error.issues.map(({ path, message }) =>
    path.length ? `${path.join(".")}: ${message}` : message,
  );
  throw new ToolError(faults.join("; "));
}

/** Says where a refusal arose. */
export function* within<T>(label: string, task: Task<T>): Task<T> {
  try {
    return yield* task;
  } catch (error) {
    throw error instanceof ToolError ? new ToolError(`${label}: ${error.message}`) : error;
  }
}

export function* validate(
  project: Project,
  process: Process,
  tool: DeclaredTool,
  input: unknown,
  readsPipe: boolean,
): Task<ValidCall> {
  const given = new Map(Object.entries(parseInput(tool.schema, input)).filter(([, value]) => isGiven(value)));
  checkCombination(tool, given);
  if (!readsPipe) requireInput(tool, given);
  const cwd = yield* within("cwd", enter(project, process, (given.get("cwd") as string | undefined) ?? "."));
  const { runs, runsWith = {}, dashesBefore, operandsFirst, sparesBlocked, mutates } = tool.declaration;
  const leading: string[] = [];
  const options: string[] = [];
  const operands: string[] = [];
  const afterDashes: string[] = [];
  let env: Record<string, string> = {};
  let stdin: string | undefined;
  let destination = operands;
  for (const [key, parameter] of tool.parameters) {
    if (key === dashesBefore) destination = afterDashes;
    const { kind, flag, place } = parameter.traits;
    const value = given.get(key);
    if (value === undefined || kind === "directory") continue;
    if (kind === "input") {
      stdin = value as string;
      continue;
    }
    const words = yield* within(key, wordsOf({ project, process, cwd }, parameter, value, destination === afterDashes));
    if (flag !== undefined) (place ? { leading, afterDashes }[place] : options).push(...words);
    else if (kind === "variables") env = value as Record<string, string>;
    else destination.push(...words);
  }
  if (sparesBlocked) afterDashes.push(...(yield* excludingPathspecs(project, process)));
  const head = Object.entries(runsWith).find(([key]) => given.has(key))?.[1] ?? runs;
  const prefix = withLeading(head.split(" "), leading);
  const argv = [
    ...prefix,
    ...(operandsFirst ? [...operands, ...options] : [...options, ...operands]),
    ...(afterDashes.length > 0 ? ["--", ...afterDashes] : []),
  ];
  const changes = mutates === true || !!mutates?.some((key) => given.has(key));
  const mounts = [...given.keys()].some((key) => tool.parameters.get(key)!.traits.kind === "mount");
  return { tool, argv, prefix, cwd, env, input: stdin, mutates: changes, mounts };
}

function withLeading(head: readonly string[], leading: readonly string[]): string[] {
  const subcommand = head.findLastIndex((word) => !word.startsWith("-"));
  return [...head.slice(0, subcommand), ...leading, ...head.slice(subcommand)];
}

function isGiven(value: unknown): boolean {
  return value !== undefined && value !== false && !(Array.isArray(value) && value.length === 0);
}

function checkCombination(tool: DeclaredTool, given: ReadonlyMap<string, unknown>): void {
  for (const key of given.keys()) {
    const { excludes, implies } = tool.parameters.get(key)!.traits;
    const clash = excludes?.find((other) => given.has(other));
    if (clash) throw new ToolError(`${key} and ${clash} cannot be given together`);
    if (implies && !implies.some((other) => given.has(other)))
      throw new ToolError(`${key} needs ${implies.join(" or ")} too`);
  }
}

/** A search of no input would find nothing, and that reads as an answer. */
function requireInput(tool: DeclaredTool, given: ReadonlyMap<string, unknown>): void {
  for (const [key, { traits }] of tool.parameters) {
    const sources = traits.orPipe && [key, ...traits.orPipe];
    if (sources && !sources.some((source) => given.has(source)))
      throw new ToolError(`there is nothing to read; give ${sources.join(" or ")}, or pipe a step into it in RunChain`);
  }
}

function* enter(project: Project, process: Process, directory: string): Task<string> {
  checkWord("directory", directory);
  const path = yield* project.admit(process, directory, project.root);
  if ((yield* process.files.probe(path))?.type === "directory") return path;
  throw new ToolError(`${JSON.stringify(directory)} is not a directory`);
}

function* wordsOf(place: Place, parameter: Parameter, value: unknown, afterDashes: boolean): Task<string[]> {
  const { kind, flag, apart } = parameter.traits;
  if (kind === "switch") return [flag!];
  const values = kind === "variables" ? assignmentsOf(value as Record<string, string>) : [value].flat().map(String);
  const words: string[] = [];
  for (const given of values) {
    if (kind === "mount") {
      words.push(...(yield* mountWords(place, flag!, given)));
      continue;
    }
    const word = yield* wordOf(place, parameter, given);
    if (flag !== undefined) words.push(...(apart || flag.length === 2 ? [flag, word] : [`${flag}=${word}`]));
    else if (kind === "text" && !afterDashes && word.startsWith("-")) refuseDash(word);
    else words.push(word);
  }
  return words;
}

function assignmentsOf(variables: Readonly<Record<string, string>>): string[] {
  return Object.entries(variables).map(([name, value]) => {
    checkVariable(name, value);
    return `${name}=${value}`;
  });
}

function* wordOf({ project, process, cwd }: Place, { traits: { kind } }: Parameter, word: string): Task<string> {
  checkWord(kind, word);
  if (kind !== "path" && kind !== "entry") return word;
  yield* project.admit(process, word, cwd, kind === "path");
  return isPlainlyPath(word) ? word : `./${word}`;
}

function* mountWords({ project, process, cwd }: Place, flag: string, word: string): Task<string[]> {
  checkWord("mount", word);
  const [, given, target = "", mode = ""] = /^([^:]+):(\/[^:]*)(:ro)?$/.exec(word) ?? [];
  if (!given) throw new ToolError(`${JSON.stringify(word)} is not PATH:/TARGET or PATH:/TARGET:ro`);
  const source = yield* project.admit(process, given, cwd);
  if (source.includes(":")) throw new ToolError(`${JSON.stringify(source)} has a colon, and cannot be mounted`);
  const access = isGuarded(project, source) ? ":ro" : mode;
  return [`${flag}=${source}:${target}${access}`, ...coverings(project, process, source, target)];
}

/** Programs read `-x` as an option, `@x` as a file of options, `:x` as a pathspec, `x=y` as an assignment and `x://` as a URL. */
function isPlainlyPath(word: string): boolean {
  return /^[\p{L}\p{N}_./]/u.test(word) && !/^\w+=|^[^/]*:(?!:)(?<!::)/.test(word);
}
