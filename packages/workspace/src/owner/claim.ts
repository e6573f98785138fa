import { mkdirSync, readdirSync, realpathSync, rmSync, statSync, symlinkSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { ifPossible } from "@x/host-node/internal";
import { causeOf, toWorkspaceError, WorkspaceError } from "../errors.ts";
import { isSameMount, type Layout, rootOf } from "../layout/layout.ts";
import type { SessionOptions } from "../options.ts";
import { hashOf, randomName } from "../store/hash.ts";
import { type Loaded, load } from "../store/saved.ts";
import { holderOf, Lock, patience } from "./lock.ts";
import { shelfOf, stateDirectory } from "./state.ts";

/** A session that this process now owns. */
export interface Claim extends Loaded {
  readonly lock?: Lock | undefined;
}

const suffix = ".session";
/** The names that nacre makes up, as against those that clients choose. */
const madeUp = /^([0-9a-f]{8}|id\.[\w-]+)\.session$/;

/** The sessions of a project, newest first. One that is in use may have a lock and no file yet. */
export function sessionsOf(root: string): string[] {
  const directory = shelfOf("mcp", root);
  const names = (ifPossible(() => readdirSync(directory)) ?? []).map((name) => name.replace(/\.lock$/, ""));
  const paths = [...new Set(names)].filter((name) => name.endsWith(suffix)).map((name) => join(directory, name));
  const times = new Map(paths.map((path) => [path, ifPossible(() => statSync(path).mtimeMs) ?? 0]));
  return paths.sort((a, b) => times.get(b)! - times.get(a)!);
}

export function isDisposable(path: string): boolean {
  return dirname(dirname(path)) === join(ifPossible(() => realpathSync(stateDirectory())) ?? "", "mcp");
}

/** All who name one file, by whatever path, must come to one lock. */
export function realSessionPath(file: string): string {
  const path = resolve(file);
  return ifPossible(() => realpathSync(path)) ?? join(realpathSync(dirname(path)), basename(path));
}

export async function claimSession(
  session: SessionOptions,
  layout: () => Layout,

  isLasting: boolean,
): Promise<Claim> {
  try {
    if ("file" in session) return await claimFile(realSessionPath(session.file), isLasting);
    const directory = makeSessionsDirectory(rootOf(layout()));
    if (session.name !== undefined && !/^[\w-]+$/.test(session.name))
      throw new WorkspaceError("options", "a session's name has only letters, digits, - and _");
    const left =
      session.name === undefined
        ? await claimLeftWork(layout(), session.leftBefore ?? Date.now() + 1000, isLasting)
        : undefined;
    const path = join(directory, (session.name ?? randomName().slice(0, 8)) + suffix);
    return left ?? (await claimFile(realSessionPath(path), isLasting));
  } catch (error) {
    throw toWorkspaceError(error);
  }
}

/** Leaves a link among the project's sessions to one that lies elsewhere. */
export function announce(root: string, path: string): void {
  const link = join(makeSessionsDirectory(root), `named.${hashOf(path).slice(0, 8)}${suffix}`);
  rmSync(link, { force: true });
  symlinkSync(path, link);
}

function makeSessionsDirectory(root: string): string {
  const directory = shelfOf("mcp", root);
  try {
    mkdirSync(directory, { recursive: true, mode: 0o700 });
    return directory;
  } catch (error) {
    throw new WorkspaceError(
      "unsaved",
      `staged changes cannot be saved in ${directory}: ${causeOf(error)}; set XDG_STATE_HOME`,
    );
  }
}

/** It waits for an owner that is there for one call. */
async function claimFile(path: string, isLasting: boolean): Promise<Claim> {
  for (const deadline = Date.now() + patience.totalMs; ; ) {
    const lock = Lock.take(path, isLasting);
    if (lock) return loadUnder(lock, path);
    const holder = holderOf(path);
    if (holder?.isLasting || Date.now() > deadline) {
      const advice =
        "nacre diff and nacre apply work through it; to run a script, wait for it to end or use another session";
      throw new WorkspaceError("in-use", `process ${holder?.pid ?? "unknown"} is using it. ${advice}`);
    }
    await new Promise((resolve) => setTimeout(resolve, patience.pauseMs));
  }
}

function loadUnder(lock: Lock, path: string): Claim {
  try {
    return { ...load(path, true), lock };
  } catch (error) {
    lock.release();
    throw error;
  }
}

/** The newest session that nobody owns and whose changes this layout can show. A damaged one is left for `nacre diff` to name. */
async function claimLeftWork(layout: Layout, before: number, isLasting: boolean): Promise<Claim | undefined> {
  const unnamed = sessionsOf(rootOf(layout)).filter((path) => madeUp.test(basename(path)));
  for (const path of unnamed.map(realSessionPath)) {
    if ((ifPossible(() => statSync(path).mtimeMs) ?? Infinity) > before) continue;
    const claim = await claimFile(path, isLasting).catch(() => undefined);
    const staged = claim?.saved?.layout.mounts.filter(({ writes }) => writes === "staged");
    if (staged?.every((mount) => layout.mounts.some((other) => isSameMount(mount, other)))) return claim;
    claim?.contents.close();
    claim?.lock?.release();
  }
  return undefined;
}
