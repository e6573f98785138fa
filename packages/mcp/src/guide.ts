import { describeShell as describeAnyShell, describeFacts, type ShellFacts } from "@x/shell";
import type { Ecosystem } from "@x/toolbox";
import type { Settings } from "./config/settings.ts";

/** What the shells of this server really have. Every text that the model reads is made from it. */
export interface Offer extends Pick<ShellFacts, "commands" | "programs" | "urls"> {
  readonly settings: Settings;
  /** How real programs are confined, as a sentence. */
  readonly confinement?: string | undefined;
  /** Set if writes go straight to the disk, and the workspace records them. */
  readonly hasUndo?: boolean | undefined;
}

const writeModes: Readonly<Record<Settings["writes"], string>> = {
  staged:
    "Writes are staged: these tools see them at once, but the disk and your other tools do not. What the user changes on disk is " +
    "merged in, and you are told. Work freely, " +
    "look at `changes`, and finish with `apply`, which asks the user once.",
  direct: "Writes go straight to the disk.",
  memory: "The project is a workspace in memory, which lasts from one call to the next. No disk is written to.",
  refused: "The project is read-only.",
};

const checks: Readonly<Record<Ecosystem, { readonly shell: string; readonly typed: string }>> = {
  rust: { shell: "`cargo check`, `cargo clippy` and `cargo test`", typed: "CargoCheck, CargoClippy and CargoTest" },
  go: { shell: "`go build ./...`, `go vet ./...` and `go test ./...`", typed: "GoBuild, GoVet and GoTest" },
  python: { shell: "`ruff check` and `pytest`", typed: "Ruff and Pytest" },
  js: { shell: "the scripts in package.json, such as `npm test`", typed: "the scripts in package.json" },
};

function describeBlocklist({ blocklist, unblocked }: Settings): string[] {
  if (blocklist.length === 0) return [];
  const exceptions = unblocked.length > 0 ? ` (except ${unblocked.join(" ")})` : "";
  return [
    `These can be neither read nor written: ${blocklist.join(" ")}${exceptions}`,
    "Templates such as .env.example are free. The user can free another file by starting this server with `--unblock GLOB`.",
  ];
}

function describeBounds({ settings, confinement = "", urls = [], hasUndo }: Offer): string[] {
  const { root, writes, rules, timeoutSecs } = settings;
  return [
    `The project is at ${root}, and /tmp is private scratch space. The rest of the user's files are not there.`,
    writeModes[writes],
    hasUndo ? "Each call is recorded: `changes` shows what yours did, and `discard` takes them back." : "",
    confinement,
    ...describeBlocklist(settings),
    ...describeFacts({ urls, rules, timeoutMs: timeoutSecs * 1000 }),
    "Long output is cut in the middle, and kept whole in a file.",
  ].filter(Boolean);
}

function bullets(lines: readonly string[]): string {
  return lines.map((line) => `- ${line}`).join("\n");
}

export function describeShell(offer: Offer): string {
  const { commands = [], programs = [] } = offer;
  const builtIn = commands.filter(({ name }) => !programs.includes(name));
  return describeAnyShell({ commands: builtIn, programs }, describeBounds(offer));
}

/** What holds in any project. */
export const generalGuide: string =
  "nacre runs commands in this project under a policy. Only the user can approve what needs approval. " +
  "If something is refused, read the reason and tell the user.";

export function serverGuide(offer: Offer): string {
  const { tools } = offer.settings;
  const styles = [
    tools === "typed"
      ? ""
      : "`bash` is a lasting shell session; the tools that read, write, edit and search work on the same files.",
    tools === "shell"
      ? ""
      : "Each typed tool runs one program, with no shell: arguments are data. RunChain joins them.",
  ];
  return `${generalGuide}\n${bullets([...styles.filter(Boolean), ...describeBounds(offer)])}`;
}

export function projectWorkflow({ settings: { root, ecosystems, tools, writes } }: Offer): string {
  const style = tools === "typed" ? "typed" : "shell";
  const steps = [
    `Look around: ${style === "typed" ? "Ls, Grep, Cat and GitStatus" : "`ls`, `rg` and `git status`"}. Read a file before you change it.`,
    ...(writes === "refused" ? [] : ["Make the smallest change that does the job."]),
    ...ecosystems.map((ecosystem) => `Check the ${ecosystem} code with ${checks[ecosystem][style]}.`),
    ...(writes === "staged" ? ["Read `changes`, `discard` what is not part of the job, and call `apply`."] : []),
    "Tell the user what you found, what you changed and what you could not check.",
  ];
  return `To work on ${root}:\n${steps.map((step, index) => `${index + 1}. ${step}`).join("\n")}`;
}
