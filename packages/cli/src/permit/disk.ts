import { accessSync, constants, lstatSync, readdirSync, readlinkSync, realpathSync } from "node:fs";
import { ifPossible } from "@x/host-node/internal";
import { isWithin, joinPath, parentOf } from "@x/kernel";
import type { Disk } from "@x/permit";

const maxLinks = 40;

/** This machine's files, for one check. */
export function hostDisk(): Disk {
  return {
    realPath,
    isDirectory: (path) => ifPossible(() => accessSync(`${path}/.`, constants.X_OK) === undefined) ?? false,
    namesIn: (path) => ifPossible(() => readdirSync(path)) ?? [],
  };
}

/** Links under `/proc` and `/dev` lead elsewhere for each process, so a path ends where it enters those. */
function realPath(path: string): string {
  const names = path.split("/");
  let real = "/";
  for (let name = names.shift(), links = 0; name !== undefined; name = names.shift()) {
    if (name === "" || name === ".") continue;
    const next = name === ".." ? parentOf(real) : joinPath(real, name);
    if (links > maxLinks) return "/dev";
    if (next === "/proc" || isWithin(next, "/dev/fd") || /^\/dev\/std\w+$/.test(next)) return next;
    const target = ifPossible(() => (lstatSync(next).isSymbolicLink() ? readlinkSync(next) : undefined));
    if (target !== undefined) names.unshift(...target.split("/"));
    if (target !== undefined) links += target.includes("\ufffd") ? Infinity : 1;
    real = target === undefined ? next : target.startsWith("/") ? "/" : real;
  }
  // On a disk that ignores case, this gives each name its true spelling.
  return ifPossible(() => realpathSync.native(real)) ?? real;
}
