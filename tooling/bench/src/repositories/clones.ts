import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";

export interface Project {
  /** On GitHub. */
  readonly address: string;
  readonly commit: string;
  /** Of its source files. */
  readonly extension: string;
  /** Nothing is profiled or tuned on a project that is held out, so its figures are the ones to quote. */
  readonly isHeldOut: boolean;
}

export const projects: Readonly<Record<string, Project>> = {
  git: { address: "git/git", commit: "1a3e64c6c4a623626ff0687008732a8e007e2a1c", extension: "c", isHeldOut: false },
  test262: {
    address: "tc39/test262",
    commit: "be13516fb6441b950ba8a3df97eb34062c186972",
    extension: "js",
    isHeldOut: false,
  },
  vite: {
    address: "vitejs/vite",
    commit: "a98c8d95d552c6fa98ab66fb810f5b39ad5abf49",
    extension: "ts",
    isHeldOut: false,
  },
  redis: {
    address: "redis/redis",
    commit: "4f8cdc2a1ea53e42955af758aabffee67cb455dd",
    extension: "c",
    isHeldOut: true,
  },
  svelte: {
    address: "sveltejs/svelte",
    commit: "15720b16a5ef33e3e1f4301c77b94ec375070e73",
    extension: "js",
    isHeldOut: true,
  },
  flask: {
    address: "pallets/flask",
    commit: "2ac89889f4cc330eabd50f295dcef02828522c69",
    extension: "py",
    isHeldOut: false,
  },
  requests: {
    address: "psf/requests",
    commit: "1f6589ec3a1ee910f9a65cc3ceac60b26677bc0e",
    extension: "py",
    isHeldOut: true,
  },
};

export function realGit(cwd: string, ...args: string[]): string {
  return execFileSync("git", args, { cwd, encoding: "utf8", maxBuffer: 2 ** 28, stdio: ["ignore", "pipe", "inherit"] });
}

/** The project's directory among the clones. One that is there already is used as it is. */
export function cloneOf(name: string, clones: string): string {
  const directory = join(clones, name);
  if (existsSync(directory)) return directory;
  const { address, commit } = projects[name]!;
  const draft = `${directory}.part`;
  mkdirSync(clones, { recursive: true });
  rmSync(draft, { recursive: true, force: true });
  realGit(clones, "clone", "--no-checkout", "--single-branch", `https://github.com/${address}.git`, draft);
  realGit(draft, "reset", "--quiet", "--hard", commit);
  renameSync(draft, directory);
  return directory;
}
