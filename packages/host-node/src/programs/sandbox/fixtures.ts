import { realpathSync } from "node:fs";
import { innerPath, outerPath } from "@x/fs/internal";
import { hostName, isWithin, type Process, parentOf, type Task } from "@x/kernel";
import { type Backing, backingsOf } from "../files/backing.ts";
import type { Scratch } from "../files/scratch.ts";
import { Obstacle } from "../obstacle.ts";
import { identity } from "./bubblewrap.ts";
import { type Mount, readOnly, withoutRedundant } from "./mounts.ts";

/** These paths and all their parents but the root, parents first. */
export function waysTo(paths: readonly string[]): string[] {
  const ways = new Set<string>();
  for (const end of paths) for (let path = end; path !== "/"; path = parentOf(path)) ways.add(path);
  return [...ways].sort((left, right) => left.length - right.length);
}

/** What a program gets of the host, together with the same names of user and machine as scripts see. */
export function withIdentity({ user }: Process, scratch: Scratch, fixtures: readonly Mount[]): Mount[] {
  const files = {
    "/etc/passwd": `root:x:0:0::/root:/bin/bash\n${user.name}:x:${identity.user}:${identity.group}::${user.home}:/bin/bash\n`,
    "/etc/group": `root:x:0:\n${user.name}:x:${identity.group}:\n`,
    "/etc/hosts": `127.0.0.1 localhost ${hostName}\n::1 localhost\n`,
  };
  const own = Object.entries(files)
    .filter(([at]) => !fixtures.some((mount) => mount.at === at))
    .map(([at, text]) => ({ ...readOnly(scratch.fileWith(text)), at }));
  return withoutRedundant([...fixtures, ...own]);
}

/** Bubblewrap would follow a script's link while it makes a mount point, and at that time the host is within reach. */
export function* requireNoLinks(process: Process, points: readonly string[]): Task<void> {
  const backings = backingsOf(process);
  const directories = new Set(["/"]);
  for (const path of waysTo(points)) {
    const { point, fileSystem } = backings.find((backing) => isWithin(path, backing.point))!;
    if (point !== path && !directories.has(parentOf(path))) continue;
    const type = (yield* fileSystem.stat(innerPath(point, path)))?.type;
    if (type === "directory") directories.add(path);
    if (type === "symlink") throw new Obstacle(`${path} is a link, and the sandbox needs a directory there`);
  }
}

/** Masks the other places at which the shell's directories and the scratch directory would show, with no guards. */
export function masksForOtherPlaces(
  mounts: readonly Mount[],
  host: readonly Mount[],
  backings: readonly Backing[],
  scratch: Scratch,
): Mount[] {
  const masksFor = (source: string, among: readonly Mount[]): Mount[] =>
    among.flatMap((mount) => {
      const around = mount.kind === "bind" ? realpathSync(mount.source) : undefined;
      if (around === undefined || around === source || !isWithin(source, around)) return [];
      const at = outerPath(mount.at, innerPath(around, source));
      return mounts.some((other) => isWithin(other.at, at))
        ? []
        : { kind: "mask", at, source, cover: scratch.cover(true) };
    });
  const roots = mounts.filter(({ at }) => backings.some(({ point, disk }) => disk && point === at));
  return [
    ...backings.flatMap(({ disk }) => (disk ? masksFor(disk.directory, host) : [])),
    ...masksFor(scratch.directory, [...host, ...roots]),
  ];
}
