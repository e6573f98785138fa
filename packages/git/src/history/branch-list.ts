import type { Task } from "@x/kernel";
import { counter, displayWidth, flag, type OptionValues } from "@x/utility";
import { largest } from "../diff/stat.ts";
import { rebasedHead } from "../operations/state.ts";
import { shortenRef } from "../repository/refs.ts";
import type { Repository } from "../repository/repository.ts";
import type { Operands } from "../subcommand.ts";
import { describeDetached, findCheckouts, summarizeTracking, trackingOf } from "./branches.ts";
import { subjectOf } from "./commits.ts";
import { chooseReferences, formatReference, type Reference, referenceOptions } from "./references.ts";

export const listOptions = {
  list: flag("-l, --list", "list the branches that match the patterns"),
  all: flag("-a, --all", "list remote branches too"),
  remotes: flag("-r, --remotes", "list only remote branches"),
  verbose: counter("-v, --verbose", "show each last commit; twice, the upstream too"),
  ...referenceOptions,
};

type Settings = OptionValues<typeof listOptions>;

interface Row extends Reference {
  readonly label: string;
  readonly isCurrent: boolean;
  /** Another work tree that is on this branch. */
  readonly checkout: string | undefined;
}

export function* listBranches(repository: Repository, settings: Settings, operands: Operands): Task<void> {
  const rows = yield* findRows(repository, settings, operands);
  const width = largest(rows.map(({ label }) => displayWidth(label)));
  for (const row of rows) {
    const line =
      settings.format === undefined
        ? yield* describe(repository, row, settings.verbose, width)
        : yield* formatReference(repository, row.ref === "HEAD" ? { ...row, ref: row.label } : row, settings.format);
    yield* repository.process.stdout.write(`${line}\n`);
  }
}

function* findRows(repository: Repository, settings: Settings, operands: Operands): Task<Row[]> {
  const { refs } = repository;
  const head = yield* refs.head();
  const local = settings.remotes
    ? []
    : [...(head.branch === undefined ? ["HEAD"] : []), ...(yield* refs.list("refs/heads/"))];
  const remote = settings.all || settings.remotes ? yield* refs.list("refs/remotes/") : [];
  const checkouts = yield* findCheckouts(repository);
  const rows: Row[] = [];
  for (const reference of yield* chooseReferences(repository, [...local, ...remote], settings, operands)) {
    const { ref, id } = reference;
    const written = settings.all ? ref.replace(/^refs\/(heads\/)?/, "") : shortenRef(ref);
    const label = ref === "HEAD" ? `(${yield* describeHead(repository, id)})` : written;
    const isCurrent = ref === "HEAD" || ref === `refs/heads/${head.branch}`;
    const checkout = isCurrent ? undefined : checkouts.get(ref.replace("refs/heads/", ""));
    rows.push({ ...reference, label, isCurrent, checkout });
  }
  return rows.sort((one, other) => Number(other.ref === "HEAD") - Number(one.ref === "HEAD"));
}

function* describeHead(repository: Repository, id: string): Task<string> {
  const rebased = yield* rebasedHead(repository);
  const detached = yield* describeDetached(repository, id);
  if (rebased === undefined) return detached ?? "no branch";
  return `no branch, rebasing ${rebased.startsWith("refs/") ? shortenRef(rebased) : `${rebased} ${detached?.split(" ").at(-1)}`}`;
}

function* describe(repository: Repository, row: Row, verbose: number, width: number): Task<string> {
  const { ref, id, label, isCurrent, checkout, target, commit } = row;
  const name = `${isCurrent ? "*" : checkout ? "+" : " "} ${label}${" ".repeat(verbose ? width - displayWidth(label) : 0)}`;
  if (target) return `${name} -> ${shortenRef(target)}`;
  if (!verbose) return name;
  const tracking = yield* trackingOf(repository, ref.startsWith("refs/heads/") ? shortenRef(ref) : undefined);
  const note = tracking
    ? [verbose > 1 && tracking.upstream, summarizeTracking(tracking)].filter(Boolean).join(": ")
    : "";
  const place = verbose > 1 && checkout ? `(${checkout}) ` : "";
  return `${name} ${yield* repository.objects.short(id)} ${place}${note && `[${note}] `}${commit ? subjectOf(commit) : ""}`;
}
