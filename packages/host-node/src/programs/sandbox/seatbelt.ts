import { realpathSync } from "node:fs";
import { inOrder, type Mount } from "./mounts.ts";

// This profile has never been run on a Mac.

const each = (filter: string, names: readonly string[]): string =>
  names.map((name) => `(${filter} "${name}")`).join(" ");
const services = (...names: string[]): string =>
  `(allow mach-lookup ${each(
    "global-name",
    names.map((name) => `com.apple.${name}`),
  )})`;

/** By name, since `kern.procargs2` gives the variables of the user's other processes. */
// biome-ignore format: a table
const machineFacts = [
  "hw.", "machdep.", "vm.loadavg", "sysctl.proc_", "net.routetable.", "security.mac.lockdown_mode_state",
  "kern.argmax", "kern.boottime", "kern.hostname", "kern.max", "kern.ngroups", "kern.os", "kern.proc.pgrp.",
  "kern.proc.pid.", "kern.secure_kernel", "kern.tcsm_", "kern.usrstack", "kern.version",
];

/** What the loader, `xcrun`, Homebrew's and MacPorts' libraries, and Java read. Homebrew's `etc` and `var` hold secrets. */
// biome-ignore format: a table
const toolchainPaths = [
  "/Library/Apple", "/Library/Java", "/Library/Preferences/Logging", "/Library/Preferences/com.apple.dt.Xcode.plist",
  "/private/var/db/dyld", "/private/var/db/timezone", "/private/var/db/xcode_select_link", "/private/var/select",
  ...["localtime", "passwd", "group", "hosts", "protocols", "services", "ssl"].map((name) => `/private/etc/${name}`),
  ...["bin", "Cellar", "Frameworks", "include", "lib", "opt", "share", "etc/ca-certificates", "etc/openssl@3"].map((name) => `/opt/homebrew/${name}`),
  ...["bin", "include", "lib", "libexec", "share"].map((name) => `/opt/local/${name}`),
];

const basics = [
  "(version 1)",
  "(deny default)",
  "(allow process-fork process-exec file-read-metadata ipc-posix-sem ipc-posix-shm)",
  "(allow signal process-info* mach-priv-task-port (target same-sandbox))",
  `(allow sysctl-read ${each("sysctl-name-prefix", machineFacts)})`,
  // Java and V8 ask about the processor with what counts as a write.
  `(allow sysctl-write ${each("sysctl-name", ["kern.grade_cputype", "kern.tcsm_enable"])})`,
  '(allow iokit-open (iokit-registry-entry-class "RootDomainUserClient"))',
  '(allow user-preference-read (preference-domain "kCFPreferencesAnyApplication"))',
  services("system.opendirectoryd.libinfo", "system.opendirectoryd.membership", "bsd.dirhelper"),
  services("logd", "system.logger", "system.notification_center", "PowerManagement.control"),
  // Go and pip check certificates through this, also behind a proxy.
  services("trustd.agent"),
  `(allow file-read* (literal "/") ${each("subpath", toolchainPaths)})`,
  `(allow file-read* ${each("literal", ["/dev/random", "/dev/urandom", "/dev/autofs_nowait"])})`,
  `(allow file-read* file-write-data file-ioctl ${each("literal", ["/dev/null", "/dev/zero", "/dev/dtracehelper"])})`,
  '(allow file-read* file-write-data (subpath "/dev/fd"))',
];

/** Only those that a program has opened itself, so that it cannot type into the user's. */
const terminals = [
  "(allow pseudo-tty)",
  '(allow file-read* file-write* file-ioctl (literal "/dev/ptmx"))',
  '(allow file-read* file-write* file-ioctl (require-all (regex #"^/dev/ttys[0-9]+$") (extension "com.apple.sandbox.pty")))',
];

/** macOS has one loopback, so a program that can reach its own servers can reach the host's too. */
const loopback = [
  '(allow network-bind network-inbound (local ip "localhost:*"))',
  '(allow network-outbound (remote ip "localhost:*"))',
];

const networking = [
  '(allow network-bind network-inbound (local ip "*:*"))',
  '(allow network-outbound (remote ip "*:*") (literal "/private/var/run/mDNSResponder"))',
  "(allow system-socket)",
  services("SystemConfiguration.configd", "SystemConfiguration.DNSConfiguration", "networkd", "ocspd"),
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
  return ["-p", [...basics, ...terminals, ...(network ? networking : loopback), ...rules].join("\n"), ...parameters];
}
