import { basename, join } from "node:path";
import { CompilerState, Extractor, ExtractorConfig, ExtractorLogLevel } from "@microsoft/api-extractor";
import type { Package } from "./workspace.ts";

interface EntryPoint {
  /** From the package's folder. */
  readonly types: string;
  /** `shell` for the package's own name, and `shell.adapter` for its subpath `./adapter`. */
  readonly name: string;
}

/** All but `./internal`, which is no promise to users. */
function entryPointsOf({ directory, manifest }: Package): EntryPoint[] {
  return Object.entries(manifest.exports ?? {}).flatMap(([subpath, target]) => {
    const { types } = target as { types?: string };
    return types && subpath !== "./internal"
      ? { types, name: basename(directory) + subpath.slice(1).replaceAll("/", ".") }
      : [];
  });
}

function reportPath({ directory }: Package, { name }: EntryPoint): string {
  return `${directory}/${name}.api.md`;
}

/** One for each entry point, from the root of the workspace. */
export function reportPaths(owner: Package): string[] {
  return entryPointsOf(owner).map((entry) => reportPath(owner, entry));
}

/** Compares a built package's public types with its reports, or rewrites the reports. Returns the faults. */
export function extractApi(root: string, owner: Package, update: boolean): string[] {
  const folder = join(root, owner.directory);
  const entries = entryPointsOf(owner);
  const additionalEntryPoints = entries.map(({ types }) => join(folder, types));
  const faults: string[] = [];
  let compilerState: CompilerState | undefined;
  for (const entry of entries) {
    const config = configure(folder, entry);
    compilerState ??= CompilerState.create(config, { additionalEntryPoints });
    const { apiReportChanged } = Extractor.invoke(config, {
      compilerState,
      localBuild: update,
      messageCallback(message) {
        message.handled = true;
        if (message.logLevel === ExtractorLogLevel.Error) faults.push(message.formatMessageWithLocation(root));
      },
    });
    if (apiReportChanged && !update) {
      faults.push(`${reportPath(owner, entry)} is missing or out of date; run \`pnpm api\``);
    }
  }
  return faults;
}

function configure(folder: string, { types, name }: EntryPoint): ExtractorConfig {
  const entry = join(folder, types);
  // Without Node's types, a global such as Buffer in a signature makes the extractor throw.
  const compilerOptions = { target: "es2023", module: "nodenext", strict: true, skipLibCheck: true, types: ["*"] };
  return ExtractorConfig.prepare({
    configObjectFullPath: undefined,
    packageJsonFullPath: join(folder, "package.json"),
    configObject: {
      projectFolder: folder,
      mainEntryPointFilePath: entry,
      newlineKind: "lf",
      compiler: { overrideTsconfig: { compilerOptions, files: [entry] } },
      apiReport: {
        enabled: true,
        reportFileName: `${name}.api.md`,
        reportFolder: folder,
        reportTempFolder: join(folder, "temp"),
        includeForgottenExports: true,
      },
      messages: { compilerMessageReporting: { default: { logLevel: ExtractorLogLevel.Error } } },
    },
  });
}
