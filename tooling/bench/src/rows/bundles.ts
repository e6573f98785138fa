import { basename } from "node:path";
import { gzipSync } from "node:zlib";
import { build, type Metafile } from "esbuild";
import { figure, type Report } from "../report.ts";
import { inRepository } from "../repository.ts";
import { sum } from "../statistics.ts";

const entries = [
  {
    subject: "Browser bundle of `@x/shell`, loaded at start",
    limit: 250,
    source: 'export * from "@x/shell";',
  },
  {
    subject: "Bundle of a custom runtime with a permit and no utilities",
    limit: 110,
    source: 'export { createRuntime } from "@x/shell/runtime";',
  },
  {
    subject: "Bundle of `@x/parser`",
    limit: 60,
    source: 'export * from "@x/parser";',
  },
];

/** The entry's chunk, and those that it reaches without an `import()`. */
function loadedAtStart({ outputs }: Metafile): Set<string> {
  const chunks = new Set(Object.keys(outputs).filter((path) => outputs[path]!.entryPoint === "<stdin>"));
  for (const chunk of chunks)
    for (const { path, kind } of outputs[chunk]!.imports) if (kind === "import-statement") chunks.add(path);
  return new Set([...chunks].map((path) => basename(path)));
}

async function gzippedKilobytes(contents: string): Promise<number> {
  const { metafile, outputFiles } = await build({
    stdin: { contents, resolveDir: inRepository("packages/shell") },
    outdir: "unwritten",
    write: false,
    metafile: true,
    bundle: true,
    splitting: true,
    minify: true,
    format: "esm",
    platform: "browser",
  });
  const chunks = loadedAtStart(metafile);
  const files = outputFiles.filter(({ path }) => chunks.has(basename(path)));
  if (files.length === 0) throw new Error("the bundle has no entry");
  return sum(files.map((file) => gzipSync(file.contents, { level: 9 }).length)) / 1000;
}

export async function bundles(): Promise<Report> {
  const findings = [];
  for (const { subject, limit, source } of entries) {
    const size = await gzippedKilobytes(source);
    findings.push({ subject, result: `${figure(size)} KB gzipped`, goal: `at most ${limit} KB`, met: size <= limit });
  }
  return { findings };
}
