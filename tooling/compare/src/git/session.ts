import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { MountedFileSystem } from "@x/fs";
import { git } from "@x/git";
import { DiskFileSystem } from "@x/host-node";
import { createShell } from "@x/shell";
import type { Difference } from "../compare.ts";
import { picker } from "../generate.ts";
import { generateSteps, preamble } from "./steps.ts";

const env = {
  GIT_AUTHOR_NAME: "Author",
  GIT_AUTHOR_EMAIL: "author@example.com",
  GIT_COMMITTER_NAME: "Committer",
  GIT_COMMITTER_EMAIL: "committer@example.com",
  GIT_CONFIG_NOSYSTEM: "1",
  GIT_EDITOR: "true",
  HOME: "/nonexistent",
  LC_ALL: "C.UTF-8",
  TZ: "UTC",
};

const boundary = "=== next ===\n";

/** A shell cannot know the owner that real git caches for a file, without which that refuses `--abort`. */
const refresh = "git status > /dev/null 2>&1";

/** What is shown after each step. */
const probe = "git status; git ls-files -s; git diff";

/** What real git finds at the end. Entries in the logs that record no move are left out. */
const inspection = `git fsck --strict --no-dangling 2>&1; echo "fsck $?"; git for-each-ref; git stash list
  find . -name .git -prune -o -type f -print0 | sort -z | xargs -0r cksum
  cd .git; awk '$1 != $2' logs/HEAD logs/refs/heads/*; tail -n +1 HEAD MERGE_HEAD MERGE_MSG SQUASH_MSG sequencer/todo`;

/**
 * Two differences are meant, and end a session. This git refuses where real git would go on and could lose work. And it
 * can give up a merge in which a file has been moved out of a directory's way, which real git cannot.
 */
function isMeant(real: Output, own: Output): boolean {
  return /giving up would lose/.test(own.stderr) || (/not uptodate/.test(real.stderr) && /\tdir~/.test(real.stdout));
}

function scriptOf(steps: readonly string[], first: number, pace: number): string {
  const parts = steps.map((step, offset) => {
    const date = `'${1_700_000_000 + (first + offset) * pace} +0000'`;
    const dates = `export GIT_AUTHOR_DATE=${date} GIT_COMMITTER_DATE=${date}`;
    return `${dates}\n{ ${step}\n} < /dev/null; echo "status $?"; ${probe}; printf '${boundary}'; printf '${boundary}' >&2`;
  });
  return ["umask 022", preamble, ...parts].join("\n");
}

interface Output {
  readonly stdout: string;
  readonly stderr: string;
}

function runReally(directory: string, script: string): Output {
  const settings = { ...env, PATH: process.env.PATH, GIT_CEILING_DIRECTORIES: join(directory, "..") };
  const { error, stdout, stderr } = spawnSync("bash", [], {
    cwd: directory,
    env: settings,
    input: script,
    encoding: "utf8",
    maxBuffer: 2 ** 28,
  });
  if (error) throw error;
  return { stdout, stderr };
}

function split(outputs: readonly Output[]): Output[] {
  const [stdouts = [], stderrs = []] = (["stdout", "stderr"] as const).map((key) =>
    outputs
      .map((output) => output[key])
      .join("")
      .split(boundary),
  );
  return stdouts.slice(0, -1).map((stdout, place) => ({ stdout, stderr: stderrs[place] ?? "" }));
}

/** Advice is worded otherwise, so stderr counts only for whether it tells of a failure that the status does not. */
function answerOf({ stdout, stderr }: Output): string {
  // Real git at times tells of moving a file aside that it then deletes.
  const told = stdout.replace(/^CONFLICT \(file\/directory\).* moving it to (.*) instead\.\n/gm, (line, path) =>
    stdout.includes(`\t${path}\n`) ? line : "",
  );
  return /^status 0$/m.test(stdout) && /^(error|fatal):/m.test(stderr) ? `${told}(an error is told)\n` : told;
}

/**
 * Runs one seed's steps in two repositories, and gives the first step that is answered differently. In the second
 * repository real git takes a turn now and then, so that each git has to go on with what the other began.
 */
export async function compareSession(seed: number, count = 40): Promise<Difference | undefined> {
  const steps = generateSteps(seed, count);
  // Commits that are all of the same second try the order of walks.
  const pace = seed % 4 === 0 ? 0 : 60;
  const top = realpathSync(mkdtempSync(join(tmpdir(), "nacre-compare-")));
  const [theirs, ours] = [join(top, "real"), join(top, "ours")];
  for (const directory of [theirs, ours]) mkdirSync(directory);
  const fs = new MountedFileSystem({ "/project": new DiskFileSystem(ours, { writable: true }) });
  const shell = createShell({ fs, cwd: "/project", env, commands: [git] });
  try {
    const pick = picker(seed);
    const outputs: Output[] = [];
    for (const [place, step] of steps.entries()) {
      const script = scriptOf([step], place, pace);
      const isRealTurn = seed % 2 === 1 && pick([true, false, false]);
      outputs.push(isRealTurn ? runReally(ours, `${refresh}\n${script}`) : await shell.run(script));
    }
    const [expected, actual] = [split([runReally(theirs, scriptOf(steps, 0, pace))]), split(outputs)];
    if (expected.length !== steps.length) throw new Error(`real bash stopped at: ${steps[expected.length]}`);
    for (const [place, step] of steps.entries()) {
      const answer = actual[place] ?? { stdout: "(no answer)", stderr: "" };
      if (isMeant(expected[place]!, answer)) return undefined;
      const [real, own] = [answerOf(expected[place]!), answerOf(answer)];
      if (real !== own)
        return {
          line: `seed ${seed}, step ${place}: ${step}`,
          real: real + expected[place]!.stderr,
          ours: own + answer.stderr,
        };
    }
    const [real = "", own = ""] = [theirs, ours].map((directory) => runReally(directory, inspection).stdout);
    return real === own && /^fsck 0$/m.test(own) ? undefined : { line: `seed ${seed}, at the end`, real, ours: own };
  } finally {
    shell.dispose();
    rmSync(top, { recursive: true, force: true });
  }
}
