import { hostName, userId } from "@x/kernel";
import { inOrder, type Mount } from "./mounts.ts";

/** Our own ids, unless they are root's: git would read every file again if its owner seemed to have changed. */
export const identity = { user: process.getuid?.() || userId, group: process.getgid?.() || userId };

/** Linux lets root's processes write its settings even when they have no capability. */
export const kernelFiles = ["--proc", "/proc", "--ro-bind-try", "/proc/sys", "/proc/sys", "--dev", "/dev"];

/** Gives the number of a descriptor that bubblewrap will inherit on this path, if it can take one. */
export type Pin = (source: string) => number | undefined;

/** Bubblewrap's options for a sandbox with these mounts and nothing else. */
export function bubblewrapOptions(mounts: readonly Mount[], network: boolean, pin?: Pin): string[] {
  return [
    ...["--unshare-all", "--unshare-user", ...(network ? ["--share-net"] : []), "--die-with-parent"],
    ...["--uid", `${identity.user}`, "--gid", `${identity.group}`, "--hostname", hostName, "--cap-drop", "ALL"],
    ...kernelFiles,
    ...mountOptions(mounts, pin),
    ...["--remount-ro", "/"],
  ];
}

export function mountOptions(mounts: readonly Mount[], pin?: Pin): string[] {
  const sealed = mounts.filter((mount) => mount.kind === "bind" && mount.access === "sealed");
  return [
    ...inOrder(mounts).flatMap((mount) => optionsFor(mount, pin)),
    ...sealed.flatMap(({ at }) => ["--remount-ro", at]),
  ];
}

function optionsFor(mount: Mount, pin: Pin | undefined): string[] {
  switch (mount.kind) {
    case "bind": {
      const option = mount.access === "read" ? "--ro-bind" : "--bind";
      const descriptor = mount.contested ? pin?.(mount.source) : undefined;
      return descriptor === undefined ? [option, mount.source, mount.at] : [`${option}-fd`, `${descriptor}`, mount.at];
    }
    case "link":
      return ["--symlink", mount.target, mount.at];
    case "mask":
      return ["--ro-bind", mount.cover, mount.at];
    case "overlay": {
      const { layers, upper, at } = mount;
      const sources = layers.flatMap((layer) => ["--overlay-src", layer]);
      return [...sources, ...(upper ? ["--overlay", upper.directory, upper.work, at] : ["--ro-overlay", at])];
    }
  }
}
