import { closeSync, existsSync, lstatSync, openSync, readlinkSync, readSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join, resolve } from "node:path";
import { isWithin } from "@x/kernel";
import { locatePrograms } from "./locate.ts";
import { isSystemPath, type Mount, readOnly } from "./sandbox/mounts.ts";

/** What a program needs of the host in order to start. */
export interface Installation {
  readonly program: string;
  /** The files that decide what runs: the program, the links to it, and its interpreter's. */
  readonly chain: readonly string[];
  readonly mounts: readonly Mount[];
  /** For its `PATH`. */
  readonly directories: readonly string[];
  /** Tells a version manager where it lives, since the program's `HOME` is not the host's. */
  readonly env: Readonly<Record<string, string>>;
}

const maxChain = 40;
const signsOfPrefix = ["lib", "libexec"];

export function installationOf(program: string, path: string | undefined): Installation {
  const chain = new Set([program]);
  const directories = [dirname(program)];
  for (const file of chain) {
    if (chain.size > maxChain || !existsSync(file)) continue;
    if (lstatSync(file).isSymbolicLink()) {
      chain.add(resolve(realpathSync(dirname(file)), readlinkSync(file)));
      continue;
    }
    chain.add(realpathSync(file));
    const interpreter = interpreterOf(file, path);
    if (interpreter === undefined) continue;
    chain.add(interpreter);
    directories.push(dirname(interpreter));
  }
  const parts = [...chain].filter((file) => !isSystemPath(file) && existsSync(file)).map(surroundingsOf);
  return {
    program,
    chain: [...chain],
    mounts: parts.flatMap(({ mounts }) => mounts),
    directories,
    env: Object.assign({}, ...parts.map(({ env }) => env)),
  };
}

/** Directories that hold a user's own files beside programs, such as `~` and `~/.cargo`, are never shown whole. */
function surroundingsOf(file: string): { mounts: Mount[]; env?: Record<string, string> } {
  const home = homedir();
  const directory = dirname(file);
  const prefix = dirname(directory);
  const packages = /^.*?\/node_modules(?=\/)/s.exec(file)?.[0];
  if (packages) return { mounts: [readOnly(packages)] };
  if (basename(prefix) === ".cargo" || prefix === process.env.CARGO_HOME) {
    const toolchains = process.env.RUSTUP_HOME ?? join(home, ".rustup");
    return { mounts: [readOnly(directory), readOnly(toolchains)], env: { RUSTUP_HOME: toolchains } };
  }
  const alone: Mount = lstatSync(file).isSymbolicLink()
    ? { kind: "link", at: file, target: resolve(realpathSync(directory), readlinkSync(file)) }
    : readOnly(file);
  if (prefix === join(home, ".local"))
    return { mounts: [alone, readOnly(join(prefix, "lib"))], env: { PYTHONUSERBASE: prefix } };
  // After pip has installed something, this hook of pyenv's rewrites the shims, and fails where they are read-only.
  const rehash = join(prefix, "pyenv.d/exec/pip-rehash/pip");
  if (process.platform === "linux" && existsSync(rehash))
    return { mounts: [readOnly(prefix), { ...readOnly("/dev/null"), at: rehash }] };
  const isPrefix =
    holdsPrograms(directory) && !isWithin(home, prefix) && signsOfPrefix.some((name) => existsSync(join(prefix, name)));
  return { mounts: [isPrefix ? readOnly(prefix) : alone] };
}

export function holdsPrograms(directory: string): boolean {
  return /\/(s?bin|shims)$/.test(directory);
}

function interpreterOf(file: string, path: string | undefined): string | undefined {
  const [, first, second] = /^#![ \t]*(\/\S+)[ \t]*(?:-S[ \t]*)?(\S*)/.exec(headOf(file)) ?? [];
  return first && second && basename(first) === "env" ? locatePrograms(second, path)[0] : first;
}

/** A program may be run without being readable. */
function headOf(file: string): string {
  let descriptor: number | undefined;
  try {
    descriptor = openSync(file, "r");
    const head = Buffer.alloc(256);
    return head.toString("utf8", 0, readSync(descriptor, head));
  } catch {
    return "";
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}
