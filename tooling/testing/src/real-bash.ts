import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readdirSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { decode, defaultPath, hostName, userId } from "@x/kernel";
import type { Answer } from "./format.ts";

const home = "/home/user";
const environment = { HOME: home, USER: "user", PATH: defaultPath, LANG: "C.UTF-8" };
const timeoutMs = 20_000;

const accounts = {
  passwd: `root:x:0:0::/root:/bin/bash\nuser:x:${userId}:${userId}::${home}:/bin/bash\n`,
  group: `root:x:0:\nuser:x:${userId}:\n`,
  hostname: `${hostName}\n`,
};

/** Node gives a child sockets, on which `/dev/stdin` and its kin cannot be opened. This puts pipes in their place. */
const throughPipes = `: | { "$@" 2>&1 >&3 3>&- | cat >&2; exit "\${PIPESTATUS[0]}"; } 3>&1 | cat; exit "\${PIPESTATUS[1]}"`;

/** Runs a script in GNU bash, inside bubblewrap, in a world like the one that `createShell()` makes. */
export function askRealBash(script: string): Answer {
  const etc = mkdtempSync(join(tmpdir(), "nacre-record-"));
  try {
    for (const [name, text] of Object.entries(accounts)) writeFileSync(join(etc, name), text);
    const limits = ["prlimit", "--as=4000000000", "--fsize=100000000"];
    const command = ["bash", "-c", throughPipes, "-", "env", "-u", "SHLVL", "bash", "-c", script];
    const options = { timeout: timeoutMs, killSignal: "SIGKILL" } as const;
    const { error, stdout, stderr, status } = spawnSync("bwrap", [...sandbox(etc), ...limits, ...command], options);
    if (error) throw new Error(`real bash gave no answer: ${error.message}`);
    if (status === null || decode(stderr).startsWith("bwrap: ")) throw new Error(`bubblewrap failed: ${stderr}`);
    return { stdout: decode(stdout), stderr: decode(stderr), status };
  } finally {
    rmSync(etc, { recursive: true });
  }
}

function sandbox(etc: string): string[] {
  return [
    ["--unshare-all", "--unshare-user", "--die-with-parent", "--new-session", "--cap-drop", "ALL"],
    ["--uid", `${userId}`, "--gid", `${userId}`, "--hostname", hostName],
    ["--ro-bind", "/usr", "/usr", "--dev", "/dev", "--proc", "/proc"],
    ["bin", "lib", "lib64"].flatMap((name) => ["--symlink", `usr/${name}`, `/${name}`]),
    Object.keys(accounts).flatMap((name) => ["--ro-bind", join(etc, name), `/etc/${name}`]),
    ["--ro-bind-try", "/etc/alternatives", "/etc/alternatives"],
    [home, "/tmp", "/usr/local/bin"].flatMap((directory) => ["--tmpfs", directory]),
    ["jq", "yq"].flatMap(installedApart),
    ["--chdir", home, "--clearenv"],
    Object.entries(environment).flatMap(([name, value]) => ["--setenv", name, value]),
  ].flat();
}

/** Distributions lag behind the jq that nacre follows and have another yq, so one installed apart comes first on `PATH`. */
function installedApart(name: string): string[] {
  const installed = existsSync("/opt") ? readdirSync("/opt").filter((entry) => entry.startsWith(name)) : [];
  const named = process.env[`NACRE_${name.toUpperCase()}`];
  const found = named ?? installed.map((entry) => `/opt/${entry}/bin/${name}`).findLast(existsSync);
  if (!found) return [];
  const program = realpathSync(found);
  const libraries = join(dirname(dirname(program)), "lib");
  return [
    ["--ro-bind", program, `/opt/${name}/bin/${name}`, "--ro-bind-try", libraries, `/opt/${name}/lib`],
    ["--symlink", `/opt/${name}/bin/${name}`, `/usr/local/bin/${name}`],
  ].flat();
}
