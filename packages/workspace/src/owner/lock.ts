import { mkdirSync, readdirSync, readFileSync, renameSync, rmdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { identityOf, ifPossible, isRunningElsewhere } from "@x/host-node/internal";
import { codeOf } from "../errors.ts";
import { randomName } from "../store/hash.ts";

/** Who holds a session. Only those who may read the lock know the `secret`. */
export interface Holder {
  readonly pid: number;
  /** Whether it stays for many calls, so that there is no point in waiting for it. */
  readonly isLasting: boolean;
  readonly secret: string;
}

/** How long to wait for a holder that is there for one call. */
export const patience = { totalMs: 60_000, pauseMs: 20 };
const heldHere = new Set<string>();

export function lockPathOf(session: string): string {
  return `${session}.lock`;
}

/**
 * A directory beside the session, with one file whose name says who holds it. A directory can be renamed only over an
 * empty one, so of two who find a dead holder just one takes its place.
 */
export class Lock {
  readonly holder: Holder;
  readonly #mark: string;

  private constructor(holder: Holder, mark: string) {
    this.holder = holder;
    this.#mark = mark;
    heldHere.add(mark);
  }

  /** Gives the lock, or `undefined` if it is held. */
  static take(session: string, isLasting: boolean): Lock | undefined {
    if (holderOf(session)) return undefined;
    const holder = { pid: process.pid, isLasting, secret: randomName() };
    const name = [identityOf(process.pid), isLasting ? "lasting" : "brief", randomName()].join(".");
    const path = lockPathOf(session);
    const draft = `${path}-${randomName()}`;
    mkdirSync(draft, 0o700);
    try {
      writeFileSync(join(draft, name), "", { mode: 0o600 });
      // On a full disk there is no room for the secret, and the changes can still be applied without it.
      ifPossible(() => writeFileSync(join(draft, name), holder.secret));
      ifPossible(() => rmdirSync(path));
      renameSync(draft, path);
      return new Lock(holder, join(path, name));
    } catch (error) {
      rmSync(draft, { recursive: true, force: true });
      if (codeOf(error) === "ENOTEMPTY" || codeOf(error) === "EEXIST") return undefined;
      throw error;
    }
  }

  release(): void {
    heldHere.delete(this.#mark);
    rmSync(this.#mark, { force: true });
    ifPossible(() => rmdirSync(dirname(this.#mark)));
  }
}

/** The living holder of a session. The mark of a dead one is removed. */
export function holderOf(session: string): Holder | undefined {
  const path = lockPathOf(session);
  for (const name of ifPossible(() => readdirSync(path)) ?? []) {
    const [, identity, kind] = /^([\d-]+)\.(lasting|brief)\.[0-9a-f]+$/.exec(name) ?? [];
    const mark = join(path, name);
    if (!identity) continue;
    if (heldHere.has(mark) || isRunningElsewhere(identity)) {
      const secret = ifPossible(() => readFileSync(mark, "utf8")) ?? "";
      return { pid: Number.parseInt(identity, 10), isLasting: kind === "lasting", secret };
    }
    rmSync(mark, { force: true });
  }
  return undefined;
}
