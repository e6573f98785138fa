import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, realpathSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { MountedFileSystem, OverlayFileSystem } from "@x/fs";
import { createShell, type ShellOptions } from "@x/shell";
import { onTestFinished } from "vitest";
import { createProgramHost, DiskFileSystem, findSandbox, type ProgramOptions } from "../../src/index.ts";
import { removeTree } from "../../src/programs/files/scratch.ts";

export const path = "/usr/bin:/bin";
export const sandbox = await findSandbox();

const works = (...argv: string[]) => spawnSync(argv[0]!, argv.slice(1), { env: { PATH: path } }).status === 0;
const hasPrograms =
  works("git", "--version") && works("python3", "-c", "import importlib.util as u; assert u.find_spec('pytest')");
/** CI must have them, so there the tests run and fail. */
export const lacksSandbox = !process.env.CI && !(sandbox.available && hasPrograms);
export const lacksOverlay = !process.env.CI && (lacksSandbox || !(sandbox.available && sandbox.overlay));

export function directoryWith(files: Record<string, string> = {}): string {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "programs-")));
  onTestFinished(() => removeTree(root));
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), text, { mode: text.startsWith("#!") ? 0o755 : 0o644 });
  }
  return root;
}

export function makeRepository(root: string): void {
  const script =
    "git init -q && git config user.name a && git config user.email a@example.com && git add . && git commit -qm one && sleep 0.03";
  execFileSync("sh", ["-c", script], { cwd: root, env: { PATH: path } });
}

/** A shell that has `root` at `/project`. */
export async function shellOn(
  root: string,
  access: "ro" | "rw" | "overlay",
  programs: ProgramOptions = {},
  options: ShellOptions = {},
) {
  const disk = new DiskFileSystem(root, { writable: access !== "ro" });
  const fs = new MountedFileSystem({ "/project": access === "overlay" ? new OverlayFileSystem(disk) : disk });
  const host = await createProgramHost({ allow: ["git", "python3", "dash"], path, ...programs });
  const shell = createShell({ fs, cwd: "/project", host, ...options });
  onTestFinished(() => shell.dispose());
  return Object.assign(shell, { fs, host });
}

/** The live processes of the machine that have this word in their command line. */
export function processesWith(word: string): string[] {
  return readdirSync("/proc").filter((pid) => {
    try {
      return /^\d+$/.test(pid) && readFileSync(`/proc/${pid}/cmdline`, "utf8").includes(word);
    } catch {
      return false;
    }
  });
}
