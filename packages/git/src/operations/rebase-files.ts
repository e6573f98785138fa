import type { Task } from "@x/kernel";
import { fatal } from "../failure.ts";
import { parseSignature, type Signature } from "../history/commits.ts";
import { asLines } from "../text.ts";
import type { StateFiles } from "./state.ts";

export interface RebaseSettings {
  readonly tuning: readonly string[];
  readonly signsOff: boolean;
  /** Whether even a commit that could stay as it is gets made anew. */
  readonly force: boolean;
  readonly quiet: boolean;
  /** What becomes of a commit whose change turns out to be there already. */
  readonly redundant: "drop" | "keep" | "ask";
}

/** Real git leaves these for what this one cannot do. */
const foreignFiles = [
  "current-fixups",
  "gpg_sign_opt",
  "update-refs",
  "refs-to-delete",
  "cdate_is_adate",
  "ignore_date",
  "squash-onto",
];

/** The files that hold the settings, by name. */
export function formatSettings({ tuning, signsOff, quiet, redundant }: RebaseSettings): Record<string, string> {
  return {
    ...(tuning.length > 0 && { strategy: "ort\n", strategy_opts: `${tuning.map((word) => ` --${word}`).join("")}\n` }),
    ...(signsOff && { signoff: "--signoff\n" }),
    ...(quiet && { quiet: "" }),
    ...(redundant !== "ask" && { [`${redundant}_redundant_commits`]: "" }),
  };
}

export function* readSettings(folder: StateFiles): Task<RebaseSettings> {
  for (const name of foreignFiles)
    if (yield* folder.has(name)) throw fatal(`only real git can go on with this rebase, which has ${name}`);
  const strategy = (yield* folder.value("strategy")) ?? "ort";
  if (!/^(ort|recursive)$/.test(strategy)) throw fatal(`only real git can go on with the strategy '${strategy}'`);
  const signsOff = yield* folder.has("signoff");
  const [drops, keeps] = [yield* folder.has("drop_redundant_commits"), yield* folder.has("keep_redundant_commits")];
  return {
    tuning: ((yield* folder.read("strategy_opts")) ?? "").match(/(?<=--)[^\s'"]+/g) ?? [],
    signsOff,
    force: signsOff,
    quiet: yield* folder.has("quiet"),
    redundant: drops ? "drop" : keeps ? "keep" : "ask",
  };
}

/** The file `author-script`, which has three assignments in the shell's quoting. */
export function formatAuthor({ name, email, seconds, zone }: Signature): string {
  const values = Object.entries({ NAME: name, EMAIL: email, DATE: `@${seconds} ${zone}` });
  return asLines(values.map(([key, value]) => `GIT_AUTHOR_${key}='${value.replaceAll("'", "'\\''")}'`));
}

export function parseAuthor(script: string): Signature {
  const [name, email, date] = Array.from(script.matchAll(/^GIT_AUTHOR_\w+='(.*)'$/gm), ([, value]) =>
    value!.replace(/'\\(.)'/g, "$1"),
  );
  if (date === undefined) throw fatal("unable to parse .git/rebase-merge/author-script");
  return parseSignature(`${name} <${email}> ${date.slice(1)}`);
}
