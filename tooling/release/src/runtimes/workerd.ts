import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { readCaseSources } from "@x/testing";
import { build } from "esbuild";
import { execute } from "../execute.ts";
import { programs } from "./programs.ts";

const configuration = (compatibilityDate: string): string => `
using Workerd = import "/workerd/workerd.capnp";
const config :Workerd.Config = (services = [
  (name = "cases", worker = (
    modules = [(name = "worker.js", esModule = embed "worker.js")],
    bindings = [(name = "sources", json = embed "sources.json")],
    compatibilityDate = "${compatibilityDate}",
  )),
  (name = "internet", network = (allow = [])),
]);`;

/** Bundles the suite into one module, under the conditions that Wrangler uses, and runs it as a worker's test. */
export async function runInWorkerd(compatibilityDate: string): Promise<string> {
  const workerd = await programs.workerd();
  const cwd = mkdtempSync(join(tmpdir(), "nacre-workerd-"));
  try {
    await build({
      entryPoints: [fileURLToPath(new URL("guest/worker.js", import.meta.url))],
      outdir: cwd,
      bundle: true,
      format: "esm",
      conditions: ["workerd", "worker", "browser"],
    });
    writeFileSync(join(cwd, "sources.json"), JSON.stringify(readCaseSources(["."])));
    writeFileSync(join(cwd, "config.capnp"), configuration(compatibilityDate));
    return await execute([workerd, "test", "config.capnp"], { cwd });
  } finally {
    rmSync(cwd, { recursive: true });
  }
}
