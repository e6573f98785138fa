import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { launchChromium } from "../browser/chromium.ts";
import { serveBundle } from "../browser/site.ts";
import { readCaseSources } from "../case-files.ts";
import { type CaseReport, type CaseSource, summarize } from "../portable.ts";
import { runProgram } from "../program.ts";

await runProgram(async () => {
  const { positionals } = parseArgs({ allowPositionals: true });
  const sources = readCaseSources(positionals.length > 0 ? positionals : ["."]);
  const site = await serveBundle({ cases: fileURLToPath(new URL("../browser/cases-worker.js", import.meta.url)) });
  const browser = await launchChromium().catch((error) => {
    site.close();
    throw error;
  });
  try {
    const page = await browser.newPage();
    await page.goto(site.url);
    const report = await page.evaluate(runInWorker, sources);
    const { passed, line } = summarize(report);
    console.log([...report.failures, `${line} in Chromium ${browser.version()}`].join("\n"));
    return passed;
  } finally {
    await browser.close();
    site.close();
  }
});

/** Runs on the page. */
function runInWorker(sources: readonly CaseSource[]): Promise<CaseReport> {
  return new Promise((resolve, reject) => {
    const worker = new Worker("cases.js", { type: "module" });
    worker.onmessage = ({ data }) => resolve(data);
    worker.onerror = ({ message }) => reject(new Error(message ?? "the worker's script could not be loaded"));
    worker.postMessage(sources);
  });
}
