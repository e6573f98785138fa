import { joinPath, type Process, type Task } from "@x/kernel";
import type { Mount } from "../layout/layout.ts";
import type { Live } from "./live.ts";

export interface GuestOptions {
  /** With `false`, it can write in the home and `/tmp`, and in none of the host's directories. */
  readonly writable: boolean;
  /** Runs it some other way, if there turns out to be no sandbox. */
  otherwise(): Task<number>;
}

/** The sandbox of a workspace's real programs, for tools that run beside the shell. Use it in a `call`. */
export interface SharedSandbox {
  /** Runs the installed program that the process's `argv` names, whether or not scripts may run it. */
  run(process: Process, options: GuestOptions): Task<number>;
}

/** In mounts of its own it seals those at and under each point, and then gives up the right to undo that. */
const sealing = `
user=$1 group=$2; shift 2
while [ "$1" != -- ]; do
  places=$(/usr/bin/findmnt --submounts --raw --noheadings --output VFS-OPTIONS,TARGET --mountpoint "$1") || exit 126
  while read -r options place; do
    case $options in rw*) /usr/bin/mount -n -i -o remount,bind,ro "$(/usr/bin/printf %b "$place")" || exit 126 ;; esac
  done <<EOF
$places
EOF
  shift
done
shift
exec /usr/bin/unshare --user --map-user="$user" --map-group="$group" -- "$@"`;

const entering = `exec /usr/bin/unshare --map-root-user --mount /bin/sh -c "$0" nacre "$(/usr/bin/id -u)" "$(/usr/bin/id -g)" "$@"`;

/** There is none if programs have the host's network, which a tool gets only by asking for it. */
export function sharedSandboxOf(live: Live | undefined, mounts: readonly Mount[]): SharedSandbox | undefined {
  if (!live?.hasLoopback) return undefined;
  const points = mounts.map(({ point }) => point);
  return {
    *run(process, { writable, otherwise }) {
      const { argv } = process;
      const [name = "", ...args] = argv;
      const candidates = live.searchPath.split(":").map((directory) => joinPath(directory, name));
      const file = candidates.find((path) => live.typeAt(path) === "program");
      if (file === undefined) return yield* otherwise();
      if (!writable) process.argv = [name, "-c", entering, sealing, ...points, "--", file, ...args];
      return yield* live.run(process, { name, file: writable ? file : "/bin/sh", advice: undefined }, () => {
        process.argv = argv;
        return otherwise();
      });
    },
  };
}
