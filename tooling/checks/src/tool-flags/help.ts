import { spawnSync } from "node:child_process";
import { stripVTControlCharacters } from "node:util";

/** Help is all that is asked for, so no program may look for updates or report its use. */
const offline = {
  DO_NOT_TRACK: "1",
  GH_NO_UPDATE_NOTIFIER: "1",
  GH_TELEMETRY: "false",
  GLAB_CHECK_UPDATE: "false",
  GLAB_SEND_TELEMETRY: "false",
  GOTOOLCHAIN: "local",
  NO_COLOR: "1",
  npm_config_update_notifier: "false",
};

/** The commands that print the help of a command, which for some is spread over several pages. */
function pagesOf(command: readonly string[]): (readonly string[])[] {
  const [program, subcommand, ...rest] = command;
  if (program === "docker" && subcommand === "compose") return [["docker-compose", ...rest, "--help"]];
  if (program === "cargo" && subcommand === "clippy")
    return [
      [...command, "--help"],
      ["cargo", "check", "--help"],
    ];
  if (program !== "go") return [[...command, "--help"]];
  const topics = [command.slice(1)];
  if (["run", "test", "vet"].includes(subcommand!)) topics.push(["build"]);
  if (subcommand === "test") topics.push(["testflag"]);
  return topics.map((topic) => ["go", "help", ...topic]);
}

const known = new Map<string, string>();

/** Throws if the program is missing or fails. */
export function helpOf(command: readonly string[]): string {
  const key = command.join(" ");
  if (!known.has(key)) known.set(key, pagesOf(command).map(print).join("\n"));
  return known.get(key)!;
}

function print(words: readonly string[]): string {
  const options = { encoding: "utf8", env: { ...process.env, ...offline }, input: "", timeout: 120_000 } as const;
  const { error, status, stdout, stderr } = spawnSync(words[0]!, words.slice(1), options);
  if (error || status !== 0) throw new Error(`\`${words.join(" ")}\` failed: ${error?.message ?? stderr.trim()}`);
  return stripVTControlCharacters(stdout + stderr);
}
