import { mkdirSync, readdirSync, realpathSync, rmdirSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { ifPossible } from "@x/host-node/internal";
import { isWithin } from "@x/kernel";
import type { Choice } from "@x/shell";
import { randomName } from "../store/hash.ts";
import { ask, listen, type Request } from "./line.ts";
import { holderOf, Lock, lockPathOf } from "./lock.ts";
import { stateDirectory } from "./state.ts";

/** What an agent's client could not show to the person. Its text has been escaped. */
export type OpenQuestion =
  | {
      readonly kind: "permit";
      readonly summary: string;
      readonly reason: string | undefined;
      /** What "always" would cover. */
      readonly scope: string;
    }
  /** The agent would like the changes in this session to be applied. */
  | { readonly kind: "apply"; readonly session: string };

/** A choice for a `permit`, and for an `apply` how many changes the person took each way. */
export type Response = { readonly choice: Choice } | { readonly applied: number; readonly dropped: number };

interface Notice {
  readonly id: string;
  readonly root: string;
  readonly question: OpenQuestion;
  readonly askedAt: number;
}

interface Posted extends Notice {
  response?: Response;
  /** How many calls stand still for it. */
  waiters: number;
  expiresAt: number;
}

/** A question as another process finds it. */
export interface WaitingQuestion extends Notice {
  /** Tells whether the agent `has` it now, will get it `later` when it asks again, or no longer asks. */
  answer(response: Response): Promise<"has" | "later" | "gone">;
}

export interface PostOptions {
  /** Tells one question from another, where its text does not. */
  readonly identity?: unknown;
  /** How long to wait for somebody to come. With `Infinity` it waits even after others have waited in vain. */
  readonly graceMs: number;
  readonly signal: AbortSignal;
}

const times = {
  /** `nacre review` looks for questions far more often than this. */
  absentAfterMs: 4000,
  /** How long a new board takes to be noticed. */
  noticeMs: 1000,
  patienceMs: 90_000,
  questionLastsMs: 60 * 60_000,
  responseLastsMs: 10 * 60_000,
  pollMs: 50,
};
const maxQuestions = 32;

const boardsDirectory = (): string => join(stateDirectory(), "questions");
const keyOf = (question: OpenQuestion, identity: unknown): string => JSON.stringify([question, identity]);

/**
 * Where one agent's questions wait for the person. Only those who can read its lock can reach it, and the lock lies in
 * the state directory, which is closed to scripts and to sandboxed programs.
 */
export class QuestionBoard {
  readonly #root: string;
  /** By what they ask. */
  readonly #posted = new Map<string, Posted>();
  #opening: Promise<() => void> | undefined;
  #noticedBy = 0;
  #seenAt = 0;
  /** Set once a wait has come to nothing. No call waits again until somebody comes or answers. */
  #isDeserted = false;

  /** Nothing is opened before the first question. */
  constructor(root: string) {
    this.#root = root;
  }

  /**
   * Gives the person's response, or `undefined` if none came in time. A `permit` then stays up, and its response is
   * given once, when the same is asked again.
   */
  async ask(question: OpenQuestion, { identity, graceMs, signal }: PostOptions): Promise<Response | undefined> {
    this.#opening ??= this.#open();
    await this.#opening;
    if (graceMs === Infinity) this.#isDeserted = false;
    const key = keyOf(question, identity);
    const posted = this.#post(key, question);
    const start = Date.now();
    const deadline = (): number => {
      const isAttended = Date.now() - this.#seenAt < times.absentAfterMs;
      return isAttended ? start + Math.max(times.patienceMs, graceMs) : Math.max(start + graceMs, this.#noticedBy);
    };
    posted.waiters++;
    while (!posted.response && !signal.aborted && !this.#isDeserted && Date.now() < deadline())
      await sleep(times.pollMs);
    posted.waiters--;
    if (!posted.response && !signal.aborted && question.kind === "permit") this.#isDeserted = true;
    const isMine = (posted.response || question.kind === "apply") && this.#posted.get(key) === posted;
    return isMine && this.#posted.delete(key) ? posted.response : undefined;
  }

  /** Takes down a question that has been answered elsewhere. */
  withdraw(question: OpenQuestion, identity?: unknown): void {
    this.#posted.delete(keyOf(question, identity));
  }

  async close(): Promise<void> {
    (await this.#opening?.catch(() => undefined))?.();
  }

  #post(key: string, question: OpenQuestion): Posted {
    this.#forgetOld();
    const askedAt = Date.now();
    const fresh = { id: randomName(), root: this.#root, question, askedAt, waiters: 0 };
    if (!this.#posted.has(key)) this.#posted.set(key, { ...fresh, expiresAt: askedAt + times.questionLastsMs });
    return this.#posted.get(key)!;
  }

  #forgetOld(): void {
    for (const [key, { waiters, expiresAt }] of this.#posted)
      if (waiters === 0 && (expiresAt < Date.now() || this.#posted.size > maxQuestions)) this.#posted.delete(key);
  }

  async #open(): Promise<() => void> {
    mkdirSync(boardsDirectory(), { recursive: true, mode: 0o700 });
    const lock = Lock.take(join(boardsDirectory(), randomName()), true)!;
    const stop = await listen(lock.holder, async (request) => this.#serve(request));
    this.#noticedBy = Date.now() + times.noticeMs;
    return () => {
      stop();
      lock.release();
    };
  }

  #serve({ method, options }: Request): unknown {
    this.#forgetOld();
    const open = [...this.#posted.values()].filter(({ response }) => !response);
    if (method === "list") return this.#list(open, options as Visit);
    const { id, response } = options as { id: string; response: Response };
    const posted = open.find((candidate) => candidate.id === id);
    this.#isDeserted = false;
    if (!posted) return "gone";
    Object.assign(posted, { response, expiresAt: Date.now() + times.responseLastsMs });
    return posted.waiters > 0 ? "has" : "later";
  }

  #list(open: readonly Posted[], { directory, attends }: Visit): readonly Notice[] {
    if (!isWithin(directory, this.#root) && !isWithin(this.#root, directory)) return [];
    if (attends && Date.now() - this.#seenAt >= times.absentAfterMs) this.#isDeserted = false;
    if (attends) this.#seenAt = Date.now();
    return open.map(({ id, root, question, askedAt }) => ({ id, root, question, askedAt }));
  }
}

interface Visit {
  readonly directory: string;
  readonly attends: boolean;
}

/**
 * The questions of agents that work in, above or beneath a directory, oldest first. Whoever `attends` is there to
 * answer, so calls wait for them as long as they look several times a second.
 */
export async function findQuestions(directory: string, attends = false): Promise<WaitingQuestion[]> {
  const visit: Visit = { directory: realpathSync(directory), attends };
  const boards = (ifPossible(() => readdirSync(boardsDirectory())) ?? []).filter((name) => name.endsWith(".lock"));
  const found = await Promise.all(boards.map((name) => questionsAt(join(boardsDirectory(), name.slice(0, -5)), visit)));
  return found.flat().sort((a, b) => a.askedAt - b.askedAt);
}

async function questionsAt(board: string, visit: Visit): Promise<WaitingQuestion[]> {
  const holder = holderOf(board);
  if (!holder) {
    ifPossible(() => rmdirSync(lockPathOf(board)));
    return [];
  }
  const notices = (await ask(holder, { method: "list", options: visit }, times.absentAfterMs))?.value ?? [];
  return (notices as Notice[]).map((notice) => ({
    ...notice,
    async answer(response) {
      const reply = await ask(holder, { method: "answer", options: { id: notice.id, response } });
      return (reply?.value ?? "gone") as "has" | "later" | "gone";
    },
  }));
}
