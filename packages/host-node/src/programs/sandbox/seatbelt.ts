import { realpathSync } from "node:fs";
import { inOrder, type Mount } from "./mounts.ts";

const basics = [
  "(version 1)",
  "(deny default)",
  "(allow process-fork process-exec sysctl-read file-read-metadata ipc-posix-sem ipc-posix-shm)",
  "(allow signal process-info* (target same-sandbox))",
  '(allow mach-lookup (global-name "com.apple.system.opendirectoryd.libinfo"))',
  '(allow file-read* (literal "/") (subpath "/private/var/db/dyld") (subpath "/private/var/db/timezone") (subpath "/private/var/select"))',
  '(allow file-read* (literal "/dev/random") (literal "/dev/urandom") (literal "/dev/zero"))',
  '(allow file-read* file-write-data (literal "/dev/null") (subpath "/dev/fd"))',
];

const networking = [
  '(allow network-bind network-inbound (local ip "*:*"))',
  '(allow network-outbound (remote ip "*:*") (literal "/private/var/run/mDNSResponder"))',
  "(allow system-socket)",
  '(allow mach-lookup (global-name "com.apple.SystemConfiguration.configd") (global-name "com.apple.trustd.agent"))',
];

/**
 * The options of macOS's sandbox-exec, which cannot move a path: a program finds each mount at its source. The last
 * rule that matches decides. Paths go in as parameters, so that no name can be read as part of the profile.
 */
export function seatbeltOptions(mounts: readonly Mount[], network: boolean): string[] {
  const placed = inOrder(mounts).filter((mount) => "source" in mount);
  const rules = placed.flatMap((mount, index) => {
    const within = `(subpath (param "P${index}"))`;
    if (mount.kind === "mask") return `(deny file-read* file-write* ${within})`;
    if (mount.access !== "write") return [`(allow file-read* ${within})`, `(deny file-write* ${within})`];
    return [`(allow file-read* file-write* ${within})`, `(deny file-write-unlink (literal (param "P${index}")))`];
  });
  const parameters = placed.flatMap(({ source }, index) => ["-D", `P${index}=${realpathSync(source)}`]);
  return ["-p", [...basics, ...(network ? networking : []), ...rules].join("\n"), ...parameters];
}
