import { basename, dirname, join } from "node:path";
import { Budget, isWithin } from "@x/kernel";
import { type Foreseen, Permit } from "@x/permit";
import { createShell, type ShellOptions } from "@x/shell";
import type { WorkspaceOptions } from "@x/workspace";
import { findRepository, mayStartPrograms, shellWord, workspaceShellOptions } from "@x/workspace/internal";
import { hostDisk } from "./disk.ts";
import { readingOnly } from "./policy.ts";

export interface Circumstances extends Pick<WorkspaceOptions, "policy"> {
  /** Its real path. */
  readonly project: string;
  /** As the shell spells it. */
  readonly cwd: string;
  readonly unblock?: readonly string[];
}

/** A person waits for the hook, so a tree that takes longer than this to list is left to them. */
const listingTimeoutMs = 2000;

/**
 * Why a script is not certainly harmless in real bash, or nothing if it is: it writes nothing, starts only commands
 * whose effects are declared, and reads only files of the project that the policy lets it read.
 */
export async function findHarm(
  script: string,
  { project, cwd: start, policy, unblock }: Circumstances,
): Promise<string | undefined> {
  if (/(?![\t\n])\p{Cc}|\p{Cs}/u.test(script)) return "it holds a control character";
  const cwd = hostDisk().realPath(start);
  if (!isWithin(cwd, project)) return "it starts outside the project";
  // `cd ..` goes by the spelling, and only the way to the project may have links.
  if (isWithin(start, project) ? start !== cwd : !start.endsWith(cwd.slice(project.length)))
    return "it starts beyond a link";
  const protect = { unblock, rules: readingOnly };
  const options = await workspaceShellOptions({ root: project, cwd, writes: "refused", policy, protect });
  const { commands, syntaxError } = createShell(options).check(script, hostDisk());
  if (syntaxError) return syntaxError.message;
  for (const { action, call, denial, why, effects = [] } of commands) {
    const reservation = effects.find((effect) => "why" in effect)?.why;
    if (action !== "allow" || reservation)
      return denial?.message ?? `${call}: ${why ?? reservation ?? `it is ${action}`}`;
  }
  const effects = new Map(commands.flatMap(({ effects = [] }) => effects.map((one) => [JSON.stringify(one), one])));
  for (const effect of effects.values()) {
    const harm = await harmOnHost(effect, project, options);
    if (harm) return harm;
  }
  return undefined;
}

/** In nacre a search passes over what is blocked, and there is nothing outside the project. Neither holds on the host. */
async function harmOnHost(effect: Foreseen, project: string, options: ShellOptions): Promise<string | undefined> {
  if (effect.kind === "repository") return harmInRepository(effect, project, options);
  if (effect.kind !== "file") return effect.why;
  const { access, path, written, beneath } = effect;
  if (access === "write" || path === undefined || !isWithin(path, project))
    return `${written} may lie outside the project`;
  if (!beneath || !hostDisk().isDirectory(path)) return undefined;
  const { listing } = beneath;
  // rg's own configuration can add to what it searches.
  const isListable = listing && !(listing.argv[0] === "rg" && process.env.RIPGREP_CONFIG_PATH);
  const names = isListable ? await list(listing.argv, listing.cwd, options) : undefined;
  return names ? harmIn(names, listing!.cwd, project, options) : `which files under ${written} are read is not known`;
}

async function harmInRepository(
  { directory, shown }: Extract<Foreseen, { kind: "repository" }>,
  project: string,
  options: ShellOptions,
): Promise<string | undefined> {
  if (directory === undefined || (await mayStartPrograms(directory, project)))
    return "git may go by a configuration that names a program";
  if (!shown) return undefined;
  const [names, repository] = [await list(["git", ...shown], directory, options), await findRepository(directory)];
  if (!names || !repository) return "which files of the history it shows is not known";
  return harmIn(names, repository.top, project, options);
}

/** The names that one of nacre's commands prints, each before a NUL, or nothing if it fails. */
async function list(argv: readonly string[], cwd: string, options: ShellOptions): Promise<string[] | undefined> {
  const shell = createShell({ ...options, permit: undefined, cwd, limits: { timeoutMs: listingTimeoutMs } });
  const { stdout, stderr, exitCode } = await shell.run(argv.map(shellWord).join(" "));
  const names = stdout.split("\0");
  return exitCode > 1 || stderr !== "" || names.pop() !== "" ? undefined : names;
}

function harmIn(names: readonly string[], cwd: string, project: string, options: ShellOptions): string | undefined {
  const [permit, disk, directories] = [new Permit(options.permit!), hostDisk(), new Map<string, string>()];
  for (const name of names) {
    const directory = name.startsWith("/") ? dirname(name) : `${cwd}/${dirname(name)}`;
    if (!directories.has(directory)) directories.set(directory, disk.realPath(directory));
    const path = join(directories.get(directory)!, basename(name));
    const effect = { kind: "file", access: "read", operation: "open", path } as const;
    const { action } = permit.judge(effect, { budget: new Budget(), site: undefined });
    if (action !== "allow" || !isWithin(path, project)) return `it would read ${name}`;
  }
  return undefined;
}
