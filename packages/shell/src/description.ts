import { MemoryFileSystem, mountsOf } from "@x/fs";
import { abilitiesOf, layerOf } from "@x/fs/internal";
import type { Command, FileSystem, LazyCommand } from "@x/kernel";
import type { NetworkOptions } from "@x/net";
import { type Action, describeMatch, type Rule } from "@x/permit";
import type { Machine } from "./invocation.ts";

/** What a model should know of a shell, as plain data. It holds no variable and no header. */
export interface ShellFacts {
  /** Where the first script starts. */
  readonly cwd?: string;
  readonly mounts?: readonly { readonly path: string; readonly writes: "memory" | "staged" | "direct" | "refused" }[];
  /** Set if it lacks the usual utilities, and has only its `commands`. */
  readonly isCustomRuntime?: true;
  /** The embedder's own commands. */
  readonly commands?: readonly { readonly name: string; readonly summary?: string | undefined }[];
  /** The real programs. `*` is all of them. */
  readonly programs?: readonly string[];
  /** What requests can reach. Without `methods`, any is allowed. `*` is every public address. */
  readonly urls?: readonly { readonly prefix: string; readonly methods?: readonly string[] | undefined }[];
  /** In the order of their rulesets. */
  readonly rules?: readonly Rule[];
  /** For a command that no rule matches. */
  readonly otherwise?: Action;
  readonly timeoutMs?: number;
}

export function factsOf({ kernel, stock, limits, permit, network }: Machine, cwd: string): ShellFacts {
  const added = [...kernel.commands.values()].filter((command) => stock.get(command.name) !== command);
  const isProgram = (command: Entry): boolean => "run" in command && command.external === true && !command.summary;
  return {
    cwd,
    ...(stock.size === 0 && { isCustomRuntime: true }),
    mounts: [...mountsOf(kernel.fileSystem)].map(([path, mounted]) => ({ path, writes: writesTo(mounted) })),
    commands: added.filter((command) => !isProgram(command)).map(({ name, summary }) => ({ name, summary })),
    programs: added.filter(isProgram).map(({ name }) => name),
    urls: network ? urlsOf(network) : [],
    rules: permit?.policy.rulesets.flatMap(({ rules }) => rules) ?? [],
    otherwise: permit?.policy.default ?? "allow",
    timeoutMs: limits.timeoutMs,
  };
}

type Entry = Command | LazyCommand;
type Writes = NonNullable<ShellFacts["mounts"]>[number]["writes"];

function writesTo(mounted: FileSystem): Writes {
  if (abilitiesOf(mounted).readOnly) return "refused";
  if (mounted instanceof MemoryFileSystem) return "memory";
  return layerOf(mounted) ? "staged" : "direct";
}

function urlsOf({
  allow = [],
  hosts = [],
  fullAccess,
  methods = fullAccess ? undefined : ["GET", "HEAD"],
}: NetworkOptions): NonNullable<ShellFacts["urls"]> {
  const urls = [...allow, ...(fullAccess ? ["*"] : [])].map((entry) =>
    typeof entry === "string"
      ? { prefix: entry, methods }
      : { prefix: entry.prefix, methods: entry.methods ?? methods },
  );
  return [...urls, ...hosts.map((prefix) => ({ prefix, methods: undefined }))];
}

/** The description of a tool that runs scripts in such a shell. Each of the `notes` is one more point. */
export function describeShell(facts: ShellFacts, notes: readonly string[] = []): string {
  const points = [
    facts.isCustomRuntime
      ? "It has bash's builtins, but no utilities beyond the commands that are listed here."
      : "The usual utilities are built in, with GNU's options (grep, rg, sed, awk, find, jq, diff, tar…), and so is apply_patch; `ls /bin` lists all.",
    ...describeFacts(facts),
    ...notes,
  ];
  const opening = "Runs a bash script. The directory, variables and functions last from one call to the next.";
  return [opening, ...points].join("\n- ");
}

const mountStates: Readonly<Record<Writes, string>> = {
  memory: "is in memory",
  staged: "can be changed, but writes are staged until the user applies them",
  direct: "is real storage, which writes change at once",
  refused: "is read-only",
};

/** One sentence for each fact that is given. */
export function describeFacts({
  cwd,
  mounts,
  commands,
  programs,
  urls,
  rules,
  otherwise,
  timeoutMs,
}: ShellFacts): string[] {
  const listed = commands?.map(({ name, summary }) => (summary ? `${name} (${summary})` : name));
  return [
    listed?.length && `More commands: ${listed.join(", ")}.`,
    programs && describePrograms(programs),
    cwd && `The session starts in ${cwd}.`,
    mounts?.length && `Files: ${mounts.map(({ path, writes }) => `${path} ${mountStates[writes]}`).join("; ")}.`,
    urls &&
      (urls.length > 0
        ? `curl and wget can reach: ${urls.map(describeUrl).join(", ")}.`
        : "curl and wget have no network."),
    rules?.length && `The rules: ${describeRules(rules)}.`,
    otherwise === "ask" && "A command that no rule allows needs approval.",
    otherwise === "deny" && "A command that no rule allows is refused.",
    timeoutMs !== undefined && timeoutMs < Infinity && `A call may take ${timeoutMs / 1000} s.`,
  ].filter((sentence) => typeof sentence === "string");
}

function describePrograms(programs: readonly string[]): string {
  if (programs.includes("*")) return "Every real program on PATH or in the project can run.";
  return programs.length > 0
    ? `Real programs: ${programs.join(", ")}. There are no others.`
    : "There are no real programs.";
}

function describeUrl({ prefix, methods }: NonNullable<ShellFacts["urls"]>[number]): string {
  return (prefix === "*" ? "any public address" : prefix) + (methods ? ` (${methods.join(", ")})` : "");
}

/** Neighbours that have the same action and reason are told together. */
function describeRules(rules: readonly Rule[]): string {
  const alike = (one: Rule, other: Rule | undefined): boolean =>
    one.action === other?.action && one.reason === other.reason;
  return rules
    .map((rule, index) => {
      const start = alike(rule, rules[index - 1]) ? ", " : `${index > 0 ? "; " : ""}${rule.action} `;
      const end = rule.reason && !alike(rule, rules[index + 1]) ? ` (${rule.reason})` : "";
      return start + describeMatch(rule.match) + end;
    })
    .join("");
}
