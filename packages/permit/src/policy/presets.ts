import { globForPath } from "../matching/path-glob.ts";
import type { Action, Rule } from "./policy.ts";

function commands(action: Action, reason: string, names: readonly string[]): Rule[] {
  return names.map((name) => ({ action, reason, match: { kind: "cmd-name", name } }));
}

/** A utility can do nothing that is not judged as an effect, so it needs no judging as a command. */
const utilities: Rule = { action: "allow", match: { kind: "origin", origin: "utility" } };
const recursive = "a recursive delete cannot be reviewed file by file; remove the files by name";

/** Reading is allowed, and so is writing under `/tmp`. Recursive deletes, privilege and the network are denied; the rest asks. */
export const defaultRules: readonly Rule[] = [
  utilities,
  { action: "ask", reason: "a real program's effects cannot be seen", match: { kind: "origin", origin: "program" } },
  { action: "ask", reason: "this changes a file", match: { kind: "path", access: "write", glob: "/**" } },
  { action: "allow", match: { kind: "path", access: "write", glob: "/tmp/**" } },
  {
    action: "deny",
    reason: recursive,
    match: { kind: "argv-flags", head: ["rm"], anyOf: ["-r", "-R", "--recursive"] },
  },
  { action: "deny", reason: recursive, match: { kind: "argv-flags", head: ["find"], anyOf: ["-delete"] } },
  ...commands("deny", "scripts never gain privileges", ["sudo", "su", "doas", "pkexec", "chroot", "mount", "umount"]),
  ...commands("deny", "this reaches the network", [
    "curl",
    "wget",
    "ssh",
    "scp",
    "sftp",
    "rsync",
    "nc",
    "ncat",
    "socat",
    "telnet",
    "ftp",
  ]),
];

/** Nothing changes: every write is denied, whatever attempts it, and so is every real program. */
export const readOnlyRules: readonly Rule[] = [
  utilities,
  { action: "deny", reason: "a real program could write", match: { kind: "origin", origin: "program" } },
  { action: "deny", reason: "the shell is read-only", match: { kind: "path", access: "write", glob: "/**" } },
];

/** Rules that keep these absolute paths, and whatever lies under them, from being changed. */
export function protectPaths(paths: readonly string[], reason: string): Rule[] {
  return paths.map((path) => ({
    action: "deny",
    reason,
    match: { kind: "path", access: "write", glob: `${globForPath(path)}/**` },
  }));
}
