import { basename, join } from "node:path";
import { Extractor, ExtractorConfig, ExtractorLogLevel } from "@microsoft/api-extractor";
import type { Package } from "./workspace.ts";

/** From the root of the workspace. */
export function reportPath({ directory }: Package): string {
  return `${directory}/${basename(directory)}.api.md`;
}

/** Compares a built package's public types with its report, or rewrites the report. Returns the faults. */
export function extractApi(root: string, owner: Package, update: boolean): string[] {
  const faults: string[] = [];
  const { apiReportChanged } = Extractor.invoke(configure(join(root, owner.directory)), {
    localBuild: update,
    messageCallback(message) {
      message.handled = true;
      if (message.logLevel === ExtractorLogLevel.Error) faults.push(message.formatMessageWithLocation(root));
    },
  });
  if (apiReportChanged && !update) faults.push(`${reportPath(owner)} is missing or out of date; run \`pnpm api\``);
  return faults;
}

function configure(folder: string): ExtractorConfig {
  const entry = join(folder, "dist/index.d.ts");
  const compilerOptions = { target: "es2023", module: "nodenext", strict: true, skipLibCheck: true };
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
        reportFileName: basename(folder),
        reportFolder: folder,
        reportTempFolder: join(folder, "temp"),
        includeForgottenExports: true,
      },
      messages: { compilerMessageReporting: { default: { logLevel: ExtractorLogLevel.Error } } },
    },
  });
}
