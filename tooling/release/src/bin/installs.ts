import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type Check, runChecks } from "../checklist.ts";
import { checkBundlers } from "../installs/bundlers.ts";
import { checkCustomRuntime, checkEveryEntry, checkParser, checkShell } from "../installs/libraries.ts";
import { checkProgramFromGit, checkProgramFromTarball } from "../installs/program.ts";
import { Project } from "../installs/project.ts";
import { inspect } from "../packages/inspect.ts";
import { publishedPackages } from "../packages/published.ts";
import { pack, tarballOf } from "../packages/tarballs.ts";
import { checkVersioning } from "../packages/versioning.ts";

const scratch = mkdtempSync(join(tmpdir(), "nacre-installs-"));
const tarballs = join(scratch, "tarballs");
const packages = publishedPackages();

function inNewProject(check: (project: Project) => Promise<string>): Check {
  return () => check(new Project(join(scratch, check.name), tarballs));
}

async function checkTarballs(): Promise<string> {
  const faults: string[] = [];
  for (const packed of packages) faults.push(...(await inspect(packed, tarballOf(packed, tarballs))));
  if (faults.length > 0) throw new Error(faults.join("\n"));
  return `${packages.length} pass publint, and have their types, engines and licence`;
}

try {
  await pack(packages, tarballs);
  await runChecks(
    {
      git: inNewProject(checkProgramFromGit),
      tarballs: checkTarballs,
      versions: () => checkVersioning(join(scratch, "versions")),
      parser: inNewProject(checkParser),
      custom: inNewProject(checkCustomRuntime),
      shell: inNewProject(checkShell),
      entries: inNewProject(checkEveryEntry),
      bundlers: inNewProject(checkBundlers),
      program: inNewProject(checkProgramFromTarball),
    },
    process.argv.slice(2),
  );
} finally {
  rmSync(scratch, { recursive: true });
}
