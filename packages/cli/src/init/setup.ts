import { existsSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, isAbsolute, join, resolve } from "node:path";
import { parseFlags } from "../flags/parse.ts";
import { type McpFlags, mcpFlags } from "../mcp/flags.ts";
import { findRules } from "../permit/clients/find.ts";
import type { ClientName } from "../permit/clients/names.ts";
import { examineSandbox } from "../programs/doctor.ts";
import { clients } from "./clients.ts";
import { type Answer, askForHosts } from "./hosts.ts";

/** What the machine and the project allow, whatever the client. Each `no…` is the reason. */
export interface Ground {
  readonly root: string;
  readonly bubblewrap: string | undefined;
  readonly noSandbox: string | undefined;
  readonly noOverlay: string | undefined;
  readonly noProxy: string | undefined;
  readonly answers: readonly Answer[];
}

/** A command line that starts the server. */
export interface Entry {
  readonly words: readonly string[];
  readonly flags: McpFlags;
}

/** It throws if the words do not start a server to which flags can be added. */
export function readEntry(words: readonly string[]): Entry {
  const start = words.indexOf("mcp") + 1;
  const { values: flags, operands } = parseFlags(mcpFlags, words.slice(start || words.length));
  if (start === 0 || operands.length > 0 || flags.http) throw new Error("it does not start `nacre mcp` by itself");
  return { words, flags };
}

/** What a client's settings already say, and what the person has asked for. */
export interface Wishes {
  readonly name: ClientName;
  /** The server's entry, if there is one. */
  readonly entry: Entry | undefined;
  readonly keepsOwnTools: string | undefined;
  readonly write: boolean;
}

export interface Setup {
  /** The server's command line. */
  readonly words: readonly string[];
  readonly replacesTools: boolean;
  /** What was chosen, and why. */
  readonly reasons: readonly string[];
}

/** The flags that the entry lacks, and the sentences that explain the choice. */
type Choice = readonly [words: readonly string[], ...reasons: string[]];

export async function examine(root: string, given: string | undefined): Promise<Ground> {
  const [findings, answers] = await Promise.all([examineSandbox(given), askForHosts(root)]);
  const lack = (part: string): string | undefined =>
    findings.find(({ name, support }) => name === part && support === "no")?.detail;
  // A client need not pass its own variables on.
  const named = given ?? process.env.NACRE_BWRAP;
  const bubblewrap = named?.includes("/") ? resolve(named) : undefined;
  return { root, bubblewrap, noSandbox: lack("sandbox"), noOverlay: lack("overlay"), noProxy: lack("live"), answers };
}

/** An entry that is there keeps its words, and gets only the flags that it lacks. */
export async function chooseSetup(ground: Ground, wishes: Wishes): Promise<Setup> {
  const entry = wishes.entry ?? readEntry([...commandOfNacre(), "mcp"]);
  const choices = [
    chooseWrites(ground, wishes, entry.flags),
    choosePrograms(ground, entry.flags),
    chooseHosts(ground, entry.flags),
    await chooseRules(ground, wishes),
  ];
  const words = [...entry.words, ...choices.flatMap(([lacking]) => lacking)];
  return { words, replacesTools: !ground.noSandbox, reasons: choices.flatMap(([, ...reasons]) => reasons) };
}

function chooseWrites(
  { noSandbox, noOverlay }: Ground,
  { name, keepsOwnTools, write }: Wishes,
  given: McpFlags,
): Choice {
  if (given.level === "readonly" || given.virtual !== undefined)
    return [[], "nacre writes nothing to the disk, because its entry says so."];
  const { title } = clients[name];
  const ownTools = noSandbox ? `${title} must keep its own shell` : keepsOwnTools;
  const asked = write || given.write ? "you have asked for that" : undefined;
  const why = ownTools ?? (noOverlay && `real programs cannot work on staged files here (${noOverlay})`) ?? asked;
  if (!why)
    return [
      [],
      `Writes are staged until you approve them, because all of ${title}'s own shell and file tools can be switched off.`,
    ];
  const gap = ownTools ? [`What ${title}'s own tools do is neither checked by nacre nor recorded.`] : [];
  return [
    given.write ? [] : ["--write"],
    `Writes go straight to the disk, and \`nacre undo\` takes them back, because ${why}.`,
    ...gap,
  ];
}

function choosePrograms({ noSandbox, bubblewrap }: Ground, given: McpFlags): Choice {
  if (noSandbox) return [[], `nacre runs no real programs, because it has no sandbox here: ${noSandbox}.`];
  if (given.virtual !== undefined) return [[]];
  const allowed = given.allow.join(", ") || "*";
  const lacking = [
    ...(given.allow.length > 0 ? [] : ["--allow", "*"]),
    ...(bubblewrap && !given.bubblewrap ? ["--bubblewrap", bubblewrap] : []),
  ];
  return [lacking, `${allowed === "*" ? "Every real program" : allowed} may run, in the sandbox.`];
}

function chooseHosts({ noSandbox, noProxy, answers }: Ground, given: McpFlags): Choice {
  if (noSandbox || given.virtual !== undefined || given.net === "on") return [[]];
  if (noProxy) return [[], `Real programs have no network, because there is no live sandbox: ${noProxy}.`];
  if (answers.length === 0) return [[], "No host is allowed, because the project has no package manager's files."];
  const reasons = answers.map(({ manager, hosts }) =>
    hosts.length > 0
      ? `Programs may reach ${hosts.join(", ")}, because ${manager} gets packages there.`
      : `${manager} did not say where it gets packages, so you will be asked about its hosts.`,
  );
  const lacking = [...new Set(answers.flatMap(({ hosts }) => hosts))].filter((host) => !given.allowHost.includes(host));
  return [lacking.flatMap((host) => ["--allow-host", host]), ...reasons];
}

async function chooseRules({ root }: Ground, { name, entry }: Wishes): Promise<Choice> {
  if (entry?.flags.permit.includes("none")) return [[], "No permission rules hold, because the entry says so."];
  const { title } = clients[name];
  const { files, notes, unmatched } = await findRules(name, root);
  const spell = (text: string): string => text.replaceAll(join(root, "/"), "").replaceAll(join(homedir(), "/"), "~/");
  const others = unmatched === "deny" ? " Programs that they do not allow are refused." : "";
  const summary =
    files.length === 0
      ? `Permission rules that you give ${title} will hold in nacre too.`
      : `Your permission rules hold in nacre too, from ${spell(files.join(", "))}.${others}`;
  // Once it is set up, the notes would name the rules that init itself wrote.
  return entry?.flags.permitFrom ? [[], summary] : [["--permit-from", name], summary, ...notes.map(spell)];
}

/** A directory that a package manager has put on the `PATH` for one command will not be on the client's. */
export function isOnPath(program: string): boolean {
  return (process.env.PATH ?? "")
    .split(delimiter)
    .some(
      (directory) =>
        isAbsolute(directory) && !directory.includes("node_modules") && existsSync(join(directory, program)),
    );
}

function commandOfNacre(): string[] {
  return isOnPath("nacre") ? ["nacre"] : [process.execPath, realpathSync(process.argv[1]!)];
}
