import { mkdirSync, statSync } from "node:fs";
import { isWithin, type Process } from "@x/kernel";
import { backingsOf } from "../files/backing.ts";
import { Scratch } from "../files/scratch.ts";
import { Obstacle } from "../obstacle.ts";
import { masksForOtherPlaces, withIdentity } from "../sandbox/fixtures.ts";
import { bindsOf, type Mount, readOnly, systemMounts } from "../sandbox/mounts.ts";
import { coversPoint } from "./guard-mounts.ts";
import type { SandboxParts } from "./live-sandbox.ts";
import type { Layer } from "./namespaces.ts";
import type { LiveMount } from "./options.ts";

/** What has been laid out on the host for a sandbox. */
export interface Site {
  readonly directory: string;
  /** By mount point. */
  readonly layers: ReadonlyMap<string, Layer>;
  /** The overlays on the caches of toolchains. */
  readonly cached: readonly Layer[];
  /** The paths at which it has something of its own. */
  readonly fixtures: ReadonlySet<string>;
  readonly mounts: readonly Mount[];
}

export const draftsPoint = "/etc/nacre-drafts";

/** Makes the directories of a sandbox, and says what programs will see where. */
export function layOut(process: Process, parts: SandboxParts): Site {
  const { machine, options, toolbelt, extras } = parts;
  const scratch = Scratch.in(machine.scratch);
  for (const mount of parts.mounts) requireShowable(mount, scratch);
  const directory = scratch.newDirectory();
  for (const name of ["root", "etc", "covers", "drafts"]) mkdirSync(`${directory}/${name}`);
  const place = (name: string, at: string, access: "read" | "write" | "sealed"): Mount => ({
    kind: "bind",
    source: `${directory}/${name}`,
    at,
    access,
  });
  const layers = new Map<string, Layer>();
  const shown = parts.mounts.map(({ point: at, host, writes }, index): Mount => {
    if (writes === "staged") layers.set(at, { lower: host, directory: `${directory}/staged-${index}` });
    const source = writes === "staged" ? `${layers.get(at)!.directory}/view` : host;
    return { kind: "bind", at, source, access: writes === "refused" ? "read" : "write" };
  });
  const cached = (extras.layered ?? []).map(({ host, at, directory: kept }, index) => ({
    lower: host,
    at,
    kept,
    directory: `${directory}/cached-${index}`,
  }));
  const host = withIdentity(process, scratch, [
    ...systemMounts(options.network ?? false),
    ...toolbelt.mounts,
    ...bindsOf([...(extras.binds ?? []), ...(options.binds ?? [])]),
  ]);
  const own = [
    place("etc", "/etc", "sealed"),
    place("covers", coversPoint, "read"),
    place("drafts", draftsPoint, "write"),
    ...host,
    ...cached.map(({ at, directory }): Mount => ({ kind: "bind", at, source: `${directory}/view`, access: "write" })),
  ];
  const backings = backingsOf(process);
  const masks = masksForOtherPlaces(
    [...own, ...shown.map((mount) => ({ ...readOnly("/dev/null"), at: mount.at }))],
    host,
    backings,
    scratch,
  );
  const fixtures = new Set(["/proc", "/dev", ...own.map(({ at }) => at)]);
  return { directory, layers, cached, fixtures, mounts: [...own, ...shown, ...masks] };
}

function requireShowable({ point, host, writes }: LiveMount, scratch: Scratch): void {
  if (point === "/") throw new Obstacle("the sandbox needs / for the system's directories");
  if (isWithin(scratch.directory, host)) throw new Obstacle(`its own files would lie in ${point}; set TMPDIR`);
  const { uid, gid, mode } = statSync(host);
  // In a user namespace, root has no more right to the files of others than anyone.
  const isOpen = uid === process.getuid!() || mode & (process.getgroups!().includes(gid) ? 0o010 : 0o001);
  if (writes === "staged" && !isOpen) throw new Obstacle(`${point} is another user's, and closed to others`);
}
