import { compareText, type Task } from "@x/kernel";
import { compileGlob } from "@x/pattern";
import { counter, displayWidth, flag, type OptionValues, text } from "@x/utility";
import { largest } from "../diff/stat.ts";
import { fatal } from "../failure.ts";
import { shortenRef } from "../repository/refs.ts";
import type { Repository } from "../repository/repository.ts";
import { describeDetached, findCheckouts, summarizeTracking, trackingOf } from "./branches.ts";
import { type Commit, readCommit, subjectOf } from "./commits.ts";
import { formatDate } from "./dates.ts";
import { requireObject, upstreamOf } from "./revisions.ts";
import { isAncestor } from "./walk.ts";

export const listOptions = {
  list: flag("-l, --list", "list the branches that match the patterns"),
  all: flag("-a, --all", "list remote branches too"),
  remotes: flag("-r, --remotes", "list only remote branches"),
  verbose: counter("-v, --verbose", "show each last commit; twice, the upstream too"),
  contains: text("--contains[=COMMIT]", "list those that contain the commit"),
  merged: text("--merged[=COMMIT]", "list those that the commit contains"),
  unmerged: text("--no-merged[=COMMIT]", "list those that it does not"),
  sort: text("--sort=KEY", "refname, committerdate or authordate; a leading - reverses", { default: "refname" }),
  format: text("--format=TEMPLATE", "with fields such as %(refname:short) and %(objectname)"),
};

type Settings = OptionValues<typeof listOptions>;

interface Row {
  readonly ref: string;
  readonly label: string;
  readonly isCurrent: boolean;
  /** Another work tree that is on this branch. */
  readonly checkout: string | undefined;
  /** Where a symbolic reference points. */
  readonly target: string | undefined;
  readonly commit: Commit;
}

const orders = new Map<string, (one: Row, other: Row) => number>([
  ["refname", (one, other) => compareText(one.ref, other.ref)],
  ["committerdate", (one, other) => one.commit.committer.seconds - other.commit.committer.seconds],
  ["authordate", (one, other) => one.commit.author.seconds - other.commit.author.seconds],
]);

export function* listBranches(repository: Repository, settings: Settings, words: readonly string[]): Task<void> {
  const order = orders.get(settings.sort.replace(/^-/, ""));
  if (!order) throw fatal(`sorting by '${settings.sort}' is not supported`);
  const sign = settings.sort.startsWith("-") ? -1 : 1;
  const rows = yield* findRows(repository, settings, [...words]);
  rows.sort((one, other) => Number(other.ref === "HEAD") - Number(one.ref === "HEAD") || sign * order(one, other));
  const width = largest(rows.map(({ label }) => displayWidth(label)));
  for (const row of rows) {
    const line =
      settings.format === undefined
        ? yield* describe(repository, row, settings.verbose, width)
        : yield* fill(repository, row, settings.format);
    yield* repository.process.stdout.write(`${line}\n`);
  }
}

function* findRows(repository: Repository, settings: Settings, words: string[]): Task<Row[]> {
  const { refs, process } = repository;
  // These options take the next word if there is one.
  const commits: (string | undefined)[] = [];
  for (const word of [settings.contains, settings.merged, settings.unmerged]) {
    commits.push(
      word === undefined ? undefined : yield* requireObject(repository, word || (words.shift() ?? "HEAD"), "commit"),
    );
  }
  const [contains, merged, unmerged] = commits;
  const globs = words.map((word) => compileGlob(word));
  const head = yield* refs.head();
  const local = settings.remotes
    ? []
    : [...(head.branch === undefined ? ["HEAD"] : []), ...(yield* refs.list("refs/heads/"))];
  const checkouts = yield* findCheckouts(repository);
  const rows: Row[] = [];
  for (const ref of [...local, ...(settings.all || settings.remotes ? yield* refs.list("refs/remotes/") : [])]) {
    const { name, id } = yield* refs.follow(ref);
    if (!id || (globs.length > 0 && !globs.some((glob) => glob.matches(shortenRef(ref), process.budget)))) continue;
    if (contains && !(yield* isAncestor(repository, contains, id))) continue;
    if (merged && !(yield* isAncestor(repository, id, merged))) continue;
    if (unmerged && (yield* isAncestor(repository, id, unmerged))) continue;
    const written = settings.all ? ref.replace(/^refs\/(heads\/)?/, "") : shortenRef(ref);
    const label = ref === "HEAD" ? `(${(yield* describeDetached(repository, id)) ?? "no branch"})` : written;
    const isCurrent = ref === "HEAD" || ref === `refs/heads/${head.branch}`;
    rows.push({
      ref,
      label,
      isCurrent,
      checkout: isCurrent ? undefined : checkouts.get(ref.replace("refs/heads/", "")),
      target: name === ref ? undefined : shortenRef(name),
      commit: yield* readCommit(repository, id),
    });
  }
  return rows;
}

function branchOf({ ref }: Row): string | undefined {
  return ref.startsWith("refs/heads/") ? shortenRef(ref) : undefined;
}

function* describe(repository: Repository, row: Row, verbose: number, width: number): Task<string> {
  const { label, isCurrent, checkout, target, commit } = row;
  const name = `${isCurrent ? "*" : checkout ? "+" : " "} ${label}${" ".repeat(verbose ? width - displayWidth(label) : 0)}`;
  if (target) return `${name} -> ${target}`;
  if (!verbose) return name;
  const tracking = yield* trackingOf(repository, branchOf(row));
  const note = tracking
    ? [verbose > 1 && tracking.upstream, summarizeTracking(tracking)].filter(Boolean).join(": ")
    : "";
  const place = verbose > 1 && checkout ? `(${checkout}) ` : "";
  return `${name} ${yield* repository.objects.short(commit.id)} ${place}${note && `[${note}] `}${subjectOf(commit)}`;
}

function* fill(repository: Repository, row: Row, template: string): Task<string> {
  const { ref, commit } = row;
  const upstream = (yield* upstreamOf(repository, branchOf(row))) ?? "";
  const fields = new Map([
    ["refname", ref === "HEAD" ? row.label : ref],
    ["refname:short", ref === "HEAD" ? row.label : shortenRef(ref)],
    ["objectname", commit.id],
    ["objectname:short", yield* repository.objects.short(commit.id)],
    ["upstream", upstream],
    ["upstream:short", shortenRef(upstream)],
    ["HEAD", row.isCurrent ? "*" : " "],
    ["subject", subjectOf(commit)],
    ["authorname", commit.author.name],
  ]);
  return template.replace(/%\(([^()]*)\)/g, (_, key: string) => {
    const [, role, style] = /^(author|committer)date(?::(.*))?$/.exec(key) ?? [];
    const value = role
      ? formatDate(role === "author" ? commit.author : commit.committer, style, repository.process.now())
      : fields.get(key);
    if (value === undefined) throw fatal(`the field %(${key}) is not supported`);
    return value;
  });
}
