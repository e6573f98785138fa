import { copyFileSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { MountedFileSystem, OverlayFileSystem } from "@x/fs";
import {
  createProgramHost,
  createTemporaryFileSystem,
  findCapSupport,
  findSandbox,
  type OsSandbox,
  type ResourceCaps,
} from "@x/host-node";
import { createShell } from "@x/shell";
import { openWorkspace } from "@x/workspace";
import { toggle } from "../flags/declare.ts";
import { write } from "../output.ts";
import { defineSubcommand } from "../subcommand.ts";
import { bubblewrapFlag } from "./flags.ts";

interface Finding {
  readonly name: string;
  readonly support: "yes" | "partly" | "no";
  readonly detail: string;
}

const stages: Finding = {
  name: "overlay",
  support: "yes",
  detail: "real programs see pending changes, and their writes are staged",
};
const capFlags = { memoryBytes: "--mem-max", cpuPercent: "--cpu-quota", tasks: "--tasks-max" } as const;
const commonPrograms = ["git", "python3", "pytest", "node", "npm", "cargo", "go", "make", "docker"];

export const doctor = defineSubcommand({
  usage: ["doctor [FLAG...]"],
  description: "Tries what real programs need of this machine, and reports what works.",
  flags: { bubblewrap: bubblewrapFlag, json: toggle(["--json"], "print the findings as JSON") },
  operands: "none",

  async run({ bubblewrap, json }, _, launch) {
    const machine = `nacre ${launch.version} on Node ${process.versions.node}, ${process.platform} ${process.arch}`;
    const findings: Finding[] = [
      { name: "shell", support: "yes", detail: machine },
      ...(await Promise.all([examineSandbox(bubblewrap), examineCaps(), examinePrograms()])).flat(),
    ];
    const lines = findings.map(({ name, support, detail }) => `${name.padEnd(12)} ${support.padEnd(7)} ${detail}\n`);
    await write(launch.streams.stdout, json ? `${JSON.stringify({ findings })}\n` : lines.join(""));
    return 0;
  },
});

export async function examineSandbox(bubblewrap: string | undefined): Promise<Finding[]> {
  const sandbox = await findSandbox({ bubblewrap });
  if (!sandbox.available) {
    return [
      { name: "sandbox", support: "no", detail: sandbox.reason },
      { name: "overlay", support: "no", detail: "real programs need a sandbox to work on pending changes" },
      { name: "live", support: "no", detail: "there is no sandbox to keep alive" },
    ];
  }
  const live = await tryLive(sandbox);
  return [
    { name: "sandbox", support: "yes", detail: `${sandbox.description} at ${sandbox.path}` },
    live.support === "yes" ? stages : await tryOverlay(sandbox),
    live,
  ];
}

/** Only in a live sandbox can a program run that has just been made. */
async function tryLive({ kind, path }: OsSandbox): Promise<Finding> {
  const name = "live";
  if (kind !== "bubblewrap")
    return { name, support: "no", detail: "each program has a sandbox of its own, whose profile has never been run" };
  const root = mkdtempSync(join(tmpdir(), "nacre-doctor-"));
  try {
    copyFileSync("/bin/sh", join(root, "sh"));
    const workspace = await openWorkspace({ root, programs: { allow: ["*"], bubblewrap: path } });
    const script = "./sh -c 'echo ran >made'; cat made";
    const { stdout, stderr } = await workspace.shell.run(script).finally(() => workspace.close());
    if (stdout === "ran\n")
      return { name, support: "yes", detail: "programs share one sandbox, with live files and a loopback" };
    return { name, support: "no", detail: stderr.replace(/^.*live sandbox, but /, "").trim() };
  } finally {
    rmSync(root, { recursive: true, force: true });
  }
}

/** The kernel and the filesystem of the scratch directory have a say too, so only a real run can tell. */
async function tryOverlay({ kind, path, description, overlay }: OsSandbox): Promise<Finding> {
  const name = "overlay";
  if (!overlay) {
    const upgrade = kind === "bubblewrap" ? ", or bubblewrap 0.11 or later, not setuid" : "";
    const detail = `${description} has no working --overlay, so real programs can only read; use --write${upgrade}`;
    return { name, support: "no", detail };
  }
  const disk = await createTemporaryFileSystem();
  await createShell({ fs: disk, cwd: "/", files: { old: "", "tree/leaf": "" } }).preload([]);
  const fs = new MountedFileSystem({ "/trial": new OverlayFileSystem(disk) });
  const shell = createShell({
    fs,
    cwd: "/trial",
    host: await createProgramHost({ allow: ["/bin/sh"], bubblewrap: path }),
  });
  const { stdout, stderr } = await shell.run(
    "rm old; sh -c 'test ! -e old && rm -r tree && mkdir tree && : >tree/new'; ls tree",
  );
  if (stdout === "new\n") return stages;
  return { name, support: "no", detail: `a trial failed (${stderr.split("\n", 1)[0]}); use --write` };
}

async function examineCaps(): Promise<Finding[]> {
  const { by, shortfalls } = await findCapSupport();
  return Object.entries(capFlags).map(([cap, name]) => {
    const shortfall = shortfalls[cap as keyof ResourceCaps];
    if (shortfall === undefined) return { name, support: "yes", detail: `through ${by}` };
    return { name, support: by === "prlimit" && cap === "memoryBytes" ? "partly" : "no", detail: shortfall };
  });
}

async function examinePrograms(): Promise<Finding[]> {
  const { has } = await createProgramHost({ sandbox: "none" });
  const found = commonPrograms.filter(has);
  const detail = found.length > 0 ? `--allow ${found.join(",")}` : `none of ${commonPrograms.join(", ")} is on PATH`;
  return [{ name: "programs", support: found.length > 0 ? "yes" : "no", detail }];
}
