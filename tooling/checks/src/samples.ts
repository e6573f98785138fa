import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import type { Sample } from "./manual.ts";
import { listPackages } from "./workspace.ts";

const compilerOptions = {
  target: "es2023",
  module: "nodenext",
  types: ["node"],
  strict: true,
  allowJs: true,
  skipLibCheck: true,
  rootDir: "src",
  outDir: "dist",
};

/** Type-checks the samples as a user's project would, and runs each in an empty directory. Returns the faults. */
export function checkSamples(root: string, samples: readonly Sample[]): string[] {
  const project = mkdtempSync(join(tmpdir(), "samples-"));
  try {
    layOut(root, project, samples);
    const compiler = spawnSync(join(root, "node_modules/.bin/tsc"), { cwd: project, encoding: "utf8" });
    const report = compiler.stdout.replace(/^src\/(\d+)\.[jt]s/gm, (_, index) => `${samples[index]!.place} `);
    const faults = compiler.status === 0 ? [] : [report.trimEnd() || "tsc failed"];
    return [...faults, ...samples.flatMap((sample, index) => (sample.runs ? run(project, sample, index) : []))];
  } finally {
    rmSync(project, { recursive: true });
  }
}

function layOut(root: string, project: string, samples: readonly Sample[]): void {
  mkdirSync(join(project, "src"));
  writeFileSync(join(project, "package.json"), JSON.stringify({ type: "module" }));
  writeFileSync(join(project, "tsconfig.json"), JSON.stringify({ compilerOptions, include: ["src"] }));
  for (const [index, { language, code }] of samples.entries())
    writeFileSync(join(project, "src", `${index}.${language}`), code);

  const packages = listPackages(root, ["packages", "apps", "tooling"]);
  const imported = samples.flatMap(({ code }) => [...code.matchAll(/ from "((?:@[\w-]+\/)?[\w-]+)[/"]/g)]);
  for (const name of new Set(["@types/node", ...imported.map((match) => match[1]!)])) {
    const own = packages.filter(({ manifest }) => manifest.name === name).map(({ directory }) => directory);
    const installed = [".", ...packages.map(({ directory }) => directory)].map((at) => join(at, "node_modules", name));
    const found = [...own, ...installed].find((path) => existsSync(join(root, path)));
    if (found === undefined) continue;
    const link = join(project, "node_modules", name);
    mkdirSync(dirname(link), { recursive: true });
    symlinkSync(realpathSync(join(root, found)), link);
  }
}

function run(project: string, { place, output }: Sample, index: number): string[] {
  const cwd = mkdtempSync(join(project, "run-"));
  const program = join(project, "dist", `${index}.js`);
  const { status, stdout, stderr } = spawnSync(process.execPath, [program], { cwd, encoding: "utf8", timeout: 60_000 });
  if (status !== 0) return [`${place}: the sample ${status === null ? "did not end" : "failed"}\n${stderr}`];
  return output === undefined || stdout === output ? [] : [`${place}: the sample printed\n${stdout}`];
}
