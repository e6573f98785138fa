import { decode, encode, hostName, type Task } from "@x/kernel";
import { formatTime, parseDate, timeZone } from "@x/utility";
import type { Fact } from "../cache/facts.ts";
import { fatal } from "../failure.ts";
import { noId } from "../repository/objects.ts";
import type { Repository } from "../repository/repository.ts";
import { readSnapshot, type Snapshot } from "../repository/trees.ts";
import { asLines, trimLine } from "../text.ts";

export interface Signature {
  readonly name: string;
  readonly email: string;
  readonly seconds: number;
  /** As in `+0100`. */
  readonly zone: string;
}

export interface Commit {
  readonly id: string;
  readonly tree: string;
  readonly parents: readonly string[];
  readonly author: Signature;
  readonly committer: Signature;
  readonly message: string;
}

/** Splits a commit or a tag. */
export function parseHeaders(content: Uint8Array): { values(name: string): string[]; message: string } {
  const text = decode(content);
  const end = text.indexOf("\n\n");
  const headers = `\n${end < 0 ? text : text.slice(0, end)}\n`;
  const values = (name: string): string[] => {
    const found: string[] = [];
    const lead = `\n${name} `;
    for (let start = headers.indexOf(lead); start >= 0; start = headers.indexOf(lead, start + 1))
      found.push(headers.slice(start + lead.length, headers.indexOf("\n", start + 1)));
    return found;
  };
  return { values, message: end < 0 ? "" : text.slice(end + 2) };
}

export function parseSignature(text = ""): Signature {
  const [, name = "", email = "", seconds = "0", zone = "+0000"] =
    /^([^<]*)<([^>]*)>(?: (-?\d+) (\S+))?/.exec(text) ?? [];
  return { name: name.trimEnd(), email, seconds: Number(seconds), zone };
}

export function formatPerson({ name, email }: Signature): string {
  return `${name} <${email}>`;
}

export function formatSignature(signature: Signature): string {
  return `${formatPerson(signature)} ${signature.seconds} ${signature.zone}`;
}

/** Its fields are slices of its text, and keep the whole of that. */
const commits: Fact<{ commit: Commit; size: number }> = { name: "commit", sizeOf: ({ size }) => 650 + size };

export function* readCommit({ objects }: Repository, id: string): Task<Commit> {
  const { commit } = yield* objects.recall(commits, id, function* () {
    const object = yield* objects.find(id);
    if (!object) throw fatal(`bad object ${id}`);
    const { values, message } = parseHeaders(object.content);
    const [tree] = values("tree");
    if (object.type !== "commit" || tree === undefined) throw fatal(`object ${id} is not a commit`);
    const [author, committer] = [parseSignature(values("author")[0]), parseSignature(values("committer")[0])];
    return { commit: { id, tree, parents: values("parent"), author, committer, message }, size: object.content.length };
  });
  // A fetch can deepen the history, so the cut is not cached.
  return objects.isShallow(id) ? { ...commit, parents: [] } : commit;
}

export function* treeOf(repository: Repository, commit: string | undefined): Task<string | undefined> {
  return commit === undefined ? undefined : (yield* readCommit(repository, commit)).tree;
}

export function* filesOf(repository: Repository, commit: string | undefined): Task<Snapshot> {
  return yield* readSnapshot(repository.objects, yield* treeOf(repository, commit));
}

/** The first paragraph's lines, and where the rest starts. A line of white space is a blank one. */
export function splitMessage(message: string): { title: string[]; bodyStart: number } {
  const title: string[] = [];
  let [start, hasEnded] = [0, false];
  while (start < message.length) {
    const end = message.indexOf("\n", start) + 1 || message.length;
    const line = trimLine(message.slice(start, end));
    if (line === "") hasEnded = title.length > 0;
    else if (hasEnded) break;
    else title.push(line);
    start = end;
  }
  return { title, bodyStart: start };
}

export function subjectOf({ message }: Pick<Commit, "message">): string {
  return splitMessage(message).title.join(" ");
}

export function firstLineOf({ message }: Pick<Commit, "message">): string {
  return /[^\n]+/.exec(message)?.[0] ?? "";
}

export function bodyOf({ message }: Pick<Commit, "message">): string {
  return message.slice(splitMessage(message).bodyStart);
}

/** A short id and a subject. */
export function* describeCommit(repository: Repository, id: string): Task<string> {
  return `${yield* repository.objects.short(id)} ${subjectOf(yield* readCommit(repository, id))}`;
}

export function parseMoment({ process }: Repository, text: string): Pick<Signature, "seconds" | "zone"> {
  const [, seconds, rawZone = "+0000"] =
    /^@?(\d{9,})(?: ([+-]\d{4}))?$/.exec(text) ?? /^@(\d+)(?: ([+-]\d{4}))?$/.exec(text) ?? [];
  if (seconds) return { seconds: Number(seconds), zone: rawZone };
  const local = timeZone(process.env.get("TZ"));
  const date = parseDate(text.replace(/\.(?=[a-z])/g, " "), process.now(), local);
  if (!date) throw fatal(`invalid date format: ${text}`);
  const written = /:\d\d ?([+-]\d\d:?\d\d|Z)$/.exec(text)?.[1]?.replace(":", "").replace("Z", "+0000");
  return { seconds: date.seconds, zone: written ?? formatTime("%z", date.time, local) };
}

/** Who is acting, and when. With no setting it is the shell's user, much as git falls back on the system's. */
export function* signatureOf(repository: Repository, role: "AUTHOR" | "COMMITTER"): Task<Signature> {
  const { process, config } = repository;
  const { env } = process;
  const user = process.user.name;
  const name = env.get(`GIT_${role}_NAME`) ?? (yield* config.get("user.name")) ?? user;
  const email =
    env.get(`GIT_${role}_EMAIL`) ?? (yield* config.get("user.email")) ?? env.get("EMAIL") ?? `${user}@${hostName}`;
  const clean = (text: string): string => text.replace(/[<>\n]/g, "").trim();
  if (clean(name) === "") throw fatal(`empty ident name (for <${email}>) not allowed`);
  return { name: clean(name), email: clean(email), ...parseMoment(repository, env.get(`GIT_${role}_DATE`) || "now") };
}

export function* writeCommit(
  repository: Repository,
  draft: Pick<Commit, "tree" | "parents" | "message">,
  author?: Signature,
): Task<string> {
  const headers = [
    `tree ${draft.tree}`,
    ...draft.parents.map((parent) => `parent ${parent}`),
    `author ${formatSignature(author ?? (yield* signatureOf(repository, "AUTHOR")))}`,
    `committer ${formatSignature(yield* signatureOf(repository, "COMMITTER"))}`,
  ];
  return yield* repository.objects.write("commit", encode(`${asLines(headers)}\n${draft.message}`));
}

export function* logMove(
  repository: Repository,
  name: string,
  from: string | undefined,
  to: string,
  reason: string,
): Task<void> {
  const signature = formatSignature(yield* signatureOf(repository, "COMMITTER"));
  yield* repository.refs.appendLog(name, `${from ?? noId} ${to} ${signature}\t${reason.replace(/\s+/g, " ").trim()}`);
}

/** Moves a reference, or what it points to, and records why. */
export function* moveRef(repository: Repository, ref: string, to: string, reason: string): Task<void> {
  const { name, id } = yield* repository.refs.follow(ref);
  if (id === to) return name === ref ? undefined : yield* logMove(repository, ref, id, to, reason);
  yield* repository.refs.write(name, to);
  for (const logged of new Set([ref, name])) yield* logMove(repository, logged, id, to, reason);
}

/** Points `HEAD` itself, and not its branch, at `id` or at a reference that has that value. */
export function* pointHead(repository: Repository, ref: string | undefined, id: string, reason: string): Task<void> {
  const head = yield* repository.refs.head();
  if (ref === undefined && head.branch === undefined && head.id === id) return;
  yield* repository.refs.write("HEAD", ref === undefined ? id : `ref: ${ref}`);
  yield* logMove(repository, "HEAD", head.id, id, reason);
}

/** Moves `HEAD` to a commit, which was written as `name`, and records where it was. */
export function* resetHead(repository: Repository, id: string, name: string): Task<void> {
  const { refs } = repository;
  const head = yield* refs.resolve("HEAD");
  if (head) yield* refs.write("ORIG_HEAD", head);
  yield* moveRef(repository, "HEAD", id, `reset: moving to ${name}`);
}
