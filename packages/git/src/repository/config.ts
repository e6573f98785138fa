import { normalizePath, type Process, parentOf, type Task } from "@x/kernel";
import { fatal } from "../failure.ts";
import type { Invocation } from "../subcommand.ts";
import { isMet } from "./config-conditions.ts";
import { normalizeKey, parseConfig, withSetting } from "./config-format.ts";
import type { GitDirectories } from "./location.ts";
import { readOptional, writeLocked } from "./storage.ts";

export type Setting = readonly [key: string, value: string, isBare?: boolean | undefined];

const deepestInclude = 10;

export function isTrue(value: string): boolean {
  return /^(true|yes|on|-?0*[1-9]\d*[kmg]?)$/i.test(value);
}

/** As `isTrue`, but a value that is neither true nor false is fatal. */
export function parseBoolean(key: string, value: string): boolean {
  if (isTrue(value)) return true;
  if (/^(false|no|off|-?0+|)$/i.test(value)) return false;
  throw fatal(`bad boolean config value '${value}' for '${key}'`);
}

export function expandHome({ env }: Process, path: string): string {
  return path.replace(/^~(?=\/)/, () => env.get("HOME") ?? "");
}

/** Settings: the user's, then the repository's and the work tree's, then those of `-c`. None of them ever starts a program. */
export class Config {
  readonly userFile: string;
  readonly #invocation: Invocation;
  readonly #directories: GitDirectories | undefined;
  readonly #read = new Map<string, Setting[]>();

  constructor(invocation: Invocation, directories?: GitDirectories) {
    const { process } = invocation;
    this.userFile = process.env.get("GIT_CONFIG_GLOBAL") ?? expandHome(process, "~/.gitconfig");
    this.#directories = directories;
    this.#invocation = invocation;
  }

  /** The shared file, and then this work tree's own if the repository has such files. */
  *repositoryFiles(): Task<string[]> {
    if (!this.#directories) return [];
    const shared = `${this.#directories.commonDirectory}/config`;
    const setting = (yield* this.#load(shared, 0)).findLast(([key]) => key === "extensions.worktreeconfig");
    return setting && isTrue(setting[1]) ? [shared, `${this.#directories.gitDirectory}/config.worktree`] : [shared];
  }

  /** Those of one file or of all, weakest first. */
  *list(only?: string): Task<Setting[]> {
    const { process, userSettings } = this.#invocation;
    const hasUsers = (only ?? this.userFile) === this.userFile && !process.env.has("GIT_CONFIG_GLOBAL");
    let settings: Setting[] = hasUsers ? [...(userSettings?.() ?? [])] : [];
    for (const file of only ? [only] : [this.userFile, ...(yield* this.repositoryFiles())])
      settings = settings.concat(yield* this.#load(file, 0));
    return only ? settings : [...settings, ...this.#invocation.settings];
  }

  *get(key: string, only?: string): Task<string | undefined> {
    const wanted = normalizeKey(key);
    return (yield* this.list(only)).findLast(([name]) => name === wanted)?.[1];
  }

  *isOn(key: string, byDefault = false): Task<boolean> {
    const value = yield* this.get(key);
    return value === undefined ? byDefault : isTrue(value);
  }

  set(file: string, key: string, value: string | undefined): Task<void> {
    return this.edit(file, (text) => withSetting(text, file, key, value));
  }

  *edit(file: string, change: (text: string) => string): Task<void> {
    const { files } = this.#invocation.process;
    const text = (yield* readOptional(files, file)) ?? "";
    const changed = change(text);
    if (changed !== text) yield* writeLocked(files, file, changed, text);
    this.#read.clear();
  }

  *#load(file: string, depth: number): Task<Setting[]> {
    const known = this.#read.get(file);
    if (known) return known;
    if (depth > deepestInclude)
      throw fatal(`exceeded maximum include depth (${deepestInclude}) while including ${file}`);
    const { process } = this.#invocation;
    let settings: Setting[] = [];
    for (const { key, value, isBare } of parseConfig((yield* readOptional(process.files, file)) ?? "", file)) {
      if (key) settings.push([key, value, isBare]);
      const [isInclude, condition] = /^include(?:if\.(.+))?\.path$/s.exec(key ?? "") ?? [];
      if (!isInclude) continue;
      if (condition && !(yield* this.#holds(condition, file))) continue;
      settings = settings.concat(
        yield* this.#load(normalizePath(expandHome(process, value), parentOf(file)), depth + 1),
      );
      process.budget.require("maxArrayElements", settings.length);
    }
    this.#read.set(file, settings);
    return settings;
  }

  *#holds(condition: string, file: string): Task<boolean> {
    if (!this.#directories) return false;
    const { gitDirectory, commonDirectory } = this.#directories;
    const { files, env, budget } = this.#invocation.process;
    const shared = `${commonDirectory}/config`;
    const circumstances = {
      gitDirectories: [gitDirectory, yield* files.realPath(gitDirectory)],
      head: (yield* readOptional(files, `${gitDirectory}/HEAD`)) ?? "",
      settings: parseConfig((yield* readOptional(files, shared)) ?? "", shared),
      home: env.get("HOME") ?? "",
      directory: parentOf(file),
    };
    return isMet(condition, circumstances, budget);
  }
}
