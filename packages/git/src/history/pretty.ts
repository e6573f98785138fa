import { type Budget, decode, type Task } from "@x/kernel";
import { displayWidth } from "@x/utility";
import { fatal } from "../failure.ts";
import { shortenRef } from "../repository/refs.ts";
import type { Repository } from "../repository/repository.ts";
import { asLines, trimLine } from "../text.ts";
import { bodyOf, type Commit, formatPerson, type Signature, splitMessage, subjectOf } from "./commits.ts";
import { formatDate } from "./dates.ts";
import type { Mailmap } from "./mailmap.ts";
import { peel } from "./revisions.ts";

export interface Style {
  /** A format's name, or a template. */
  readonly format: string;
  readonly isTemplate: boolean;
  readonly date: string | undefined;
  readonly now: number;
  readonly budget: Budget;
  /** It knows the ids that `idsToShorten` gave. */
  readonly short: (id: string) => string;
  readonly shortIds: boolean;
  readonly decorations: ReadonlyMap<string, readonly string[]>;
  readonly mailmap: Mailmap;
}

/** A commit, and how it was reached. */
export interface Shown extends Commit {
  /** The side of `A...B` that it is on. */
  readonly mark?: "<" | ">";
  /** In a reference's log. */
  readonly entry?: {
    readonly name: string;
    readonly shortName: string;
    readonly message: string;
    readonly person: Signature;
  };
}

export const formatNames = ["oneline", "short", "medium", "full", "fuller"];

const dateStyles = new Map([
  ["t", "unix"],
  ["i", "iso"],
  ["I", "iso-strict"],
  ["s", "short"],
  ["r", "relative"],
  ["D", "rfc"],
]);
const placeholder =
  /%(?:([<>])\((\d+)(,trunc)?\)%)?(C\([^)]{0,64}\)|C(?:red|green|blue|reset)|x[0-9a-fA-F]{2}|[acgG][a-zA-Z?]|.)/g;

/** The names by which each commit goes. */
export function* readDecorations(repository: Repository): Task<Map<string, string[]>> {
  const { refs } = repository;
  const head = yield* refs.head();
  const names = new Map<string, string[]>();
  if (head.id) names.set(head.id, [head.branch ? `HEAD -> ${head.branch}` : "HEAD"]);
  for (const [ref, target] of [...(yield* refs.resolveAll("refs/"))].reverse()) {
    if (ref === `refs/heads/${head.branch}` || !/^refs\/(heads\/|tags\/|remotes\/|stash$)/.test(ref)) continue;
    const isTag = ref.startsWith("refs/tags/");
    const id = isTag && target ? (refs.peeled(target) ?? (yield* peel(repository, target))) : target;
    const name = ref === "refs/stash" ? ref : `${isTag ? "tag: " : ""}${shortenRef(ref)}`;
    if (id) names.set(id, [...(names.get(id) ?? []), name]);
  }
  return names;
}

function personField(person: Signature, letter: string, style: Style): string | undefined {
  if (/^[NEL]$/.test(letter)) return personField(style.mailmap(person), letter.toLowerCase(), style);
  if (letter === "n") return person.name;
  if (letter === "e") return person.email;
  if (letter === "l") return person.email.split("@")[0];
  if (letter === "d" || dateStyles.has(letter))
    return formatDate(person, dateStyles.get(letter) ?? style.date, style.now);
  return undefined;
}

function entryField({ entry }: Shown, letter: string, style: Style): string | undefined {
  if (!/^[dDsnNeE]$/.test(letter)) return undefined;
  if (!entry) return "";
  return { d: entry.shortName, D: entry.name, s: entry.message }[letter] ?? personField(entry.person, letter, style);
}

function field(commit: Shown, key: string, style: Style): string | undefined {
  const { short } = style;
  const names = style.decorations.get(commit.id)?.join(", ") ?? "";
  switch (key[0]) {
    case "H":
      return commit.id;
    case "h":
      return short(commit.id);
    case "T":
      return commit.tree;
    case "t":
      return short(commit.tree);
    case "P":
      return commit.parents.join(" ");
    case "p":
      return commit.parents.map(short).join(" ");
    case "a":
      return personField(commit.author, key.slice(1), style);
    case "c":
      return personField(commit.committer, key.slice(1), style);
    case "s":
      return subjectOf(commit);
    case "b":
      return bodyOf(commit);
    case "g":
      return entryField(commit, key.slice(1), style);
    case "B":
      return commit.message;
    case "D":
      return names;
    case "d":
      return names && ` (${names})`;
    case "f":
      return (splitMessage(commit.message).title[0] ?? "")
        .replace(/[^\w.]+/g, "-")
        .replace(/\.+/g, ".")
        .replace(/^-|(?<![-.])[-.]+$/g, "");
    case "n":
      return "\n";
    case "%":
      return "%";
    case "C":
      return "";
    case "x":
      return decode(Uint8Array.of(Number.parseInt(key.slice(1), 16)));
    default:
      return undefined;
  }
}

/** The ids that a commit's text may show in short. */
export function idsToShorten(
  { id, tree, parents }: Commit,
  { format, isTemplate, shortIds }: Omit<Style, "short">,
): string[] {
  if (!isTemplate) return [...(shortIds ? [id] : []), ...(parents.length > 1 && format !== "oneline" ? parents : [])];
  return [
    ...(format.includes("%h") ? [id] : []),
    ...(format.includes("%t") ? [tree] : []),
    ...(format.includes("%p") ? parents : []),
  ];
}

function fillTemplate(commit: Commit, style: Style): string {
  let size = 0;
  return style.format.replace(placeholder, (_, side?: string, digits?: string, truncates?: string, key = "") => {
    const value = field(commit, key, style);
    if (value === undefined) throw fatal(`the placeholder %${key} is not supported`);
    const width = Math.min(Number(digits ?? 0), 16_384);
    size += Math.max(width, value.length);
    style.budget.require("maxStringSize", size);
    if (truncates && value.length > width) return `${value.slice(0, width - 2)}..`;
    return side === ">" ? value.padStart(width) : value.padEnd(width);
  });
}

function expandTabs(line: string): string {
  return line.split("\t").reduce((text, piece) => `${text}${" ".repeat(8 - (displayWidth(text) % 8))}${piece}`);
}

/** A commit's text. A template's, or a single line, has no final newline. */
export function formatCommit(commit: Shown, style: Style): string {
  if (style.isTemplate) return fillTemplate(commit, style);
  const { format } = style;
  const title = `${commit.mark ? `${commit.mark} ` : ""}${field(commit, style.shortIds ? "h" : "H", style)}${field(commit, "d", style)}`;
  if (format === "oneline") return `${title} ${subjectOf(commit)}`;
  const [author, committer] = [commit.author, commit.committer].map(style.mailmap).map(formatPerson);
  const lines = [`commit ${title}`];
  if (commit.parents.length > 1) lines.push(`Merge: ${field(commit, "p", style)}`);
  lines.push(format === "fuller" ? `Author:     ${author}` : `Author: ${author}`);
  if (format === "medium") lines.push(`Date:   ${field(commit, "ad", style)}`);
  if (format === "full") lines.push(`Commit: ${committer}`);
  if (format === "fuller") {
    lines.push(
      `AuthorDate: ${field(commit, "ad", style)}`,
      `Commit:     ${committer}`,
      `CommitDate: ${field(commit, "cd", style)}`,
    );
  }
  const message =
    format === "short" ? splitMessage(commit.message).title : trimLine(commit.message).split("\n").map(trimLine);
  const first = message.findIndex((line) => line !== "");
  if (first < 0) return asLines(lines);
  const shown = message.slice(first).map((line) => `    ${format === "short" ? line : expandTabs(line)}`);
  return asLines([...lines, "", ...shown]);
}
