import { compareText, type Task } from "@x/kernel";
import { compileGlob } from "@x/pattern";
import { list, type OptionValues, text } from "@x/utility";
import { fatal } from "../failure.ts";
import type { ObjectType } from "../repository/pack.ts";
import { shortenRef } from "../repository/refs.ts";
import type { Repository } from "../repository/repository.ts";
import type { Operands } from "../subcommand.ts";
import { bodyOf, type Commit, parseHeaders, parseSignature, readCommit, type Signature, subjectOf } from "./commits.ts";
import { formatDate } from "./dates.ts";
import { findCommit, peel, resolveRevision, upstreamOf } from "./revisions.ts";
import { descendantsOf, diverge } from "./walk.ts";

/** What `branch` and `tag` share when they list. */
export const referenceOptions = {
  contains: list("--contains[=COMMIT]", "list those that contain the commit"),
  lacks: list("--no-contains[=COMMIT]", "list those that do not"),
  merged: list("--merged[=COMMIT]", "list those that the commit contains"),
  unmerged: list("--no-merged[=COMMIT]", "list those that it does not"),
  pointsAt: list("--points-at[=OBJECT]", "list those that point at the object"),
  sort: list("--sort=KEY", "a field such as refname, version:refname or creatordate; a leading - reverses"),
  format: text("--format=TEMPLATE", "with fields such as %(refname:short) and %(objectname)"),
};

type Settings = OptionValues<typeof referenceOptions>;

export interface Reference {
  readonly ref: string;
  /** Where a symbolic reference points. */
  readonly target: string | undefined;
  readonly id: string;
  readonly type: ObjectType;
  /** The commit that it leads to, through any tags. */
  readonly commit: Commit | undefined;
  readonly tag: { readonly tagger: Signature | undefined; readonly message: string } | undefined;
}

export function* readReference(repository: Repository, ref: string): Task<Reference | undefined> {
  const { name, id } = yield* repository.refs.follow(ref);
  const object = id === undefined ? undefined : yield* repository.objects.find(id);
  if (!id || !object) return undefined;
  const commit = object.type === "commit" ? id : yield* peel(repository, id, "commit");
  const headers = object.type === "tag" ? parseHeaders(object.content) : undefined;
  return {
    ref,
    target: name === ref ? undefined : name,
    id,
    type: object.type,
    commit: commit === undefined ? undefined : yield* readCommit(repository, commit),
    tag: headers && { tagger: headers.values("tagger").map(parseSignature)[0], message: headers.message },
  };
}

const filters = ["contains", "lacks", "merged", "unmerged", "pointsAt"] as const;

export function hasFilter(settings: Settings): boolean {
  return filters.some((key) => settings[key].length > 0);
}

/** Those of the references that pass the filters and match the patterns among the operands, sorted. */
export function* chooseReferences(
  repository: Repository,
  names: readonly string[],
  settings: Settings,
  { all, given }: Operands,
): Task<Reference[]> {
  const patterns = new Map(all.entries());
  const objects = new Map<string, string[]>(filters.map((key) => [key, []]));
  for (const { key, argument, position } of given.filter((option) => objects.has(option.key))) {
    // These options take the next word if there is one.
    const word = argument ?? patterns.get(position) ?? "HEAD";
    if (argument === undefined) patterns.delete(position);
    const id = yield* key === "pointsAt" ? resolveRevision(repository, word) : findCommit(repository, word);
    if (!id) throw fatal(`malformed object name ${word}`);
    objects.get(key)!.push(id);
  }
  const globs = Array.from(patterns.values(), (word) => compileGlob(word));
  let chosen: Reference[] = [];
  for (const name of names) {
    if (globs.length > 0 && !globs.some((glob) => glob.matches(shortenRef(name), repository.process.budget))) continue;
    const reference = yield* readReference(repository, name);
    if (reference) chosen.push(reference);
  }
  for (const [key, others] of objects) if (others.length > 0) chosen = yield* passing(repository, chosen, key, others);
  return yield* sortReferences(repository, chosen, settings.sort);
}

function* passing(repository: Repository, references: Reference[], key: string, others: string[]): Task<Reference[]> {
  if (key === "pointsAt")
    return references.filter(({ id, commit }) => others.some((other) => other === id || other === commit?.id));
  const tips = references.flatMap(({ commit }) => commit?.id ?? []);
  const found =
    key === "contains" || key === "lacks"
      ? yield* descendantsOf(repository, others, tips)
      : (yield* diverge(repository, tips, others)).onlyLeft;
  return references.filter(
    ({ commit }) => commit && found.has(commit.id) === (key === "contains" || key === "unmerged"),
  );
}

/** The last key weighs most. */
function* sortReferences(repository: Repository, references: Reference[], keys: readonly string[]): Task<Reference[]> {
  for (const written of keys) {
    const [, minus, version, key = ""] = /^(-)?(v:|version:)?(.*)/s.exec(written)!;
    const values = new Map<Reference, string>();
    const isDate = key.endsWith("date");
    for (const reference of references)
      values.set(reference, yield* fieldOf(repository, reference, isDate ? `${key}:unix` : key));
    const compare = version || isDate ? compareVersions : compareText;
    references.sort((one, other) => (minus ? -1 : 1) * compare(values.get(one)!, values.get(other)!));
  }
  return references;
}

function compareVersions(one: string, other: string): number {
  const widen = (version: string): string =>
    version.replace(/(?<!\d)[1-9]\d*/g, (digits) => `9${digits.padStart(20, "0")}`);
  return compareText(widen(one), widen(other));
}

function* fieldOf(repository: Repository, reference: Reference, key: string): Task<string> {
  const { ref, id, commit, tag } = reference;
  const [, star, name = "", modifier] = /^(\*)?([^:]*)(?::(.*))?/s.exec(key)!;
  if (star) {
    const tagged = tag && commit && { ...reference, id: commit.id, type: "commit" as const, tag: undefined };
    return tagged ? yield* fieldOf(repository, tagged, key.slice(1)) : "";
  }
  const own = tag ? undefined : commit;
  const message = (tag ?? own)?.message ?? "";
  const [, role, part] = /^(author|committer|tagger|creator)(name|email|date)$/.exec(name) ?? [];
  if (role) {
    const people = { author: own?.author, committer: own?.committer, tagger: tag?.tagger };
    const person = role === "creator" ? (people.tagger ?? people.committer) : people[role as keyof typeof people];
    if (!person) return "";
    if (part === "date") return formatDate(person, modifier, repository.process.now());
    if (modifier === undefined) return part === "name" ? person.name : `<${person.email}>`;
  }
  if (name === "refname" || name === "upstream" || name === "symref") {
    const branch = ref.startsWith("refs/heads/") ? shortenRef(ref) : undefined;
    const full =
      name === "refname" ? ref : name === "symref" ? reference.target : yield* upstreamOf(repository, branch);
    const stripped = /^l?strip=(\d+)$/.exec(modifier ?? "")?.[1];
    if (stripped) return (full ?? "").split("/").slice(Number(stripped)).join("/");
    if (modifier === undefined || modifier === "short") return modifier ? shortenRef(full ?? "") : (full ?? "");
  }
  switch (key) {
    case "objectname":
      return id;
    case "objectname:short":
      return yield* repository.objects.short(id);
    case "objecttype":
      return reference.type;
    case "HEAD":
      return ref === (yield* repository.refs.follow("HEAD")).name || !ref.startsWith("refs/") ? "*" : " ";
    case "subject":
    case "contents:subject":
      return subjectOf({ message });
    case "body":
    case "contents:body":
      return bodyOf({ message });
    case "contents":
      return message;
    default:
      throw fatal(`the field %(${key}) is not supported`);
  }
}

/** Fills in a template of `--format`. */
export function* formatReference(repository: Repository, reference: Reference, template: string): Task<string> {
  let filled = "";
  for (const [piece, key, code] of template.matchAll(/%\(([^()]*)\)|%([0-9a-f]{2}|%)|[^%]+|%/gi)) {
    if (key !== undefined) filled += yield* fieldOf(repository, reference, key);
    else filled += code === undefined ? piece : code === "%" ? code : String.fromCharCode(Number.parseInt(code, 16));
  }
  return filled;
}
