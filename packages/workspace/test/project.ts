import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, writeFileSync } from "node:fs";
import { rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { findSandbox } from "@x/host-node";
import { expect, onTestFinished, vi } from "vitest";
import { openWorkspace } from "../src/index.ts";

const start = `
  printf '[user]\\nname = Dev\\nemail = dev@example.com\\n[init]\\ndefaultBranch = main\\n[gc]\\nauto = 0\\n' > ~/.gitconfig
  printf '%s\\n' one two three four five > a.txt; echo bee > b.txt
  git init -q --template=; git add -A; git commit -qm start`;

/** CI must have one, so there the tests run and fail. */
export const lacksSandbox = !process.env.CI && !(process.platform === "linux" && (await findSandbox()).available);

/** A repository with `a.txt` and `b.txt` committed, a person with real bash in it, and a way to open it for an agent. */
export function project(setUp = "") {
  const top = realpathSync(mkdtempSync(join(tmpdir(), "nacre-workspace-")));
  const [root, session] = [join(top, "project"), join(top, "session")];
  const opened = [];
  const state = join(top, "state");
  vi.stubEnv("XDG_STATE_HOME", state);
  // All of git's template would double the files that each test makes and removes.
  for (const name of ["hooks/pre-commit.sample", "info/exclude"]) {
    mkdirSync(dirname(join(root, ".git", name)), { recursive: true });
    writeFileSync(join(root, ".git", name), "# A sample.\n");
  }
  onTestFinished(async () => {
    await Promise.allSettled(opened.map((workspace) => workspace.close()));
    vi.unstubAllEnvs();
    await rm(top, { recursive: true, force: true });
  });
  const env = { PATH: process.env.PATH, HOME: top, LC_ALL: "C.UTF-8" };
  const person = (script) => execFileSync("bash", ["-ec", script], { cwd: root, env, encoding: "utf8", stdio: "pipe" });
  person(`${start}\n${setUp}`);

  async function open(options = {}) {
    const { live = Boolean(process.env.NACRE_LIVE), ...given } = options;
    const programs = live ? { allow: ["dash"], path: "/usr/bin:/bin" } : undefined;
    const workspace = await openWorkspace({ root, session, umask: 0o022, programs, ...given });
    opened.push(workspace);
    if (live) await moveIntoSandbox(workspace);
    /** All that the agent would see of a call. */
    const agent = async (script) => {
      const { stdout, stderr, notes } = await workspace.shell.run(script);
      return stdout + stderr + notes.map((note) => `[${note}]\n`).join("");
    };
    const text = async (given = {}) => (await workspace.review(given)).text();
    return { workspace, agent, text };
  }
  return { top, root, session, state, person, open, read: (path) => readFileSync(join(root, path), "utf8") };
}

/** The first real program does that. Its call then fails, so that the agent is told nothing until the test's own first call. */
async function moveIntoSandbox(workspace) {
  const call = workspace.call(async (shell) => Promise.reject(await shell.run("dash -c :")));
  await expect(call).rejects.toMatchObject({ exitCode: 0 });
}
