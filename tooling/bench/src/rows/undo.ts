import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { openWorkspace, type Workspace } from "@x/workspace";
import { type Finding, figure, type Report } from "../report.ts";
import { timed, timeInTurns } from "../statistics.ts";

const calls = [
  { name: "A utility changes nothing", script: "cat d0/f0", goalMs: 2 },
  { name: "A utility changes a file", script: "echo x >> d0/f1", goalMs: 10 },
  { name: "A real program changes nothing", script: "sh -c :", goalMs: 2 },
  { name: "A real program changes a file", script: "sh -c 'echo x >> d0/f2'", goalMs: 10 },
];
const sizes = [500, 50_000];
const filesInDirectory = 50;

/** What the record adds to a call that writes straight to the disk. */
export async function undo(): Promise<Report> {
  const top = mkdtempSync(join(tmpdir(), "nacre-bench-"));
  process.env.XDG_STATE_HOME = join(top, "state");
  const findings: Finding[] = [];
  const details = [["Call", "Files", "Not recorded, ms", "Recorded, ms"]];
  try {
    for (const size of sizes) {
      const root = makeRepository(join(top, String(size)), size);
      // The sandbox's own cost grows with the tree, and its noise would hide what is measured.
      const options = { root, writes: "direct", programs: { allow: ["sh"], sandbox: "none" } } as const;
      const pair = [await openWorkspace({ ...options, undo: false }), await openWorkspace(options)];
      for (const { name, script, goalMs } of calls) {
        const first = [await timed(() => run(pair[0]!, script)), await timed(() => run(pair[1]!, script))];
        const times = await timeInTurns(
          101,
          pair.map((workspace) => () => run(workspace, script)),
        );
        details.push(
          [`${name}, first time`, figure(size), ...first.map(figure)],
          [name, figure(size), ...times.map(figure)],
        );
        const more = times[1]! - times[0]!;
        const subject = `Undo in ${figure(size)} files: ${name.toLowerCase()}`;
        findings.push({
          subject,
          result: `${figure(more)} ms more`,
          goal: `under ${goalMs} ms more`,
          met: more < goalMs,
        });
      }
      for (const workspace of pair) await workspace.close();
    }
    return { findings, details };
  } finally {
    rmSync(top, { recursive: true, force: true });
  }
}

async function run({ shell }: Workspace, script: string): Promise<void> {
  const { exitCode, stderr } = await shell.run(script);
  if (exitCode !== 0) throw new Error(`${script}: ${stderr}`);
}

/** Each file has 1 kB of text of its own. */
function makeRepository(root: string, size: number): string {
  for (let index = 0; index < size; index++) {
    const directory = join(root, `d${Math.floor(index / filesInDirectory)}`);
    mkdirSync(directory, { recursive: true });
    writeFileSync(join(directory, `f${index % filesInDirectory}`), `${String(index).padEnd(49, ".")}\n`.repeat(20));
  }
  writeFileSync(join(root, ".gitignore"), "out/\n*.log\n");
  execFileSync("sh", ["-ec", "git init -q; git -c core.bigFileThreshold=1 add -A"], { cwd: root });
  return root;
}
