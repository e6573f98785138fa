import type { Task } from "@x/kernel";
import { parseHeaders } from "../history/commits.ts";
import { listCommits } from "../history/listing.ts";
import { withoutSignature } from "../history/messages.ts";
import { formatCommit, type Style } from "../history/pretty.ts";
import { previousCheckout, resolveRef, resolveRevision } from "../history/revisions.ts";
import { shortenRef } from "../repository/refs.ts";
import type { Repository } from "../repository/repository.ts";

const kinds = [
  ["refs/heads/", "branch"],
  ["refs/tags/", "tag"],
  ["refs/remotes/", "remote-tracking branch"],
] as const;

/** As in `Merge branch 'topic' into next`, followed by an annotated tag's own message. */
export function* describeMerge(repository: Repository, written: string): Task<string> {
  const { refs, objects } = repository;
  const steps = /^@\{-(\d+)\}$/.exec(written)?.[1];
  const word = (steps && (yield* previousCheckout(repository, Number(steps)))) || written;
  const ref = yield* resolveRef(repository, word);
  const full = ref && (yield* refs.follow(ref)).name;
  const kind = kinds.find(([prefix]) => full?.startsWith(prefix))?.[1];
  const [, stem, distance] = /^(.+?)(\^+|~\d*)$/.exec(word) ?? [];
  const object = yield* objects.find((yield* resolveRevision(repository, word))!);
  const name = ref && word.includes("@{") ? shortenRef(ref) : word;
  let source = `${kind ?? (object?.type === "tag" ? "tag" : "commit")} '${name}'`;
  if (stem && (yield* refs.resolve(`refs/heads/${stem}`)))
    source = `branch '${stem}'${/^~0+$/.test(distance!) ? "" : " (early part)"}`;
  const { branch = "HEAD" } = yield* refs.head();
  const title = `Merge ${source}${branch === "main" || branch === "master" ? "" : ` into ${branch}`}\n`;
  return object?.type === "tag" ? `${title}\n${withoutSignature(parseHeaders(object.content).message)}` : title;
}

export function* describeSquash(repository: Repository, head: string, other: string): Task<string> {
  const abbreviation = yield* repository.objects.abbreviation();
  const style: Style = {
    format: "medium",
    isTemplate: false,
    date: undefined,
    now: 0,
    budget: repository.process.budget,
    short: (id) => id.slice(0, abbreviation),
    shortIds: false,
    decorations: new Map(),
    mailmap: (person) => person,
  };
  const visits = yield* listCommits(repository, {}, [`^${head}`, other]);
  return ["Squashed commit of the following:\n", ...visits.map(({ commit }) => formatCommit(commit, style))].join("\n");
}
