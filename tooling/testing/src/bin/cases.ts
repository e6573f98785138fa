import { parseArgs } from "node:util";
import { readCaseSources } from "../case-files.ts";
import { runCases, summarize } from "../portable.ts";
import { runProgram } from "../program.ts";

await runProgram(async () => {
  const options = { only: { type: "string", default: "" } } as const;
  const { values, positionals } = parseArgs({ allowPositionals: true, options });
  const sources = readCaseSources(positionals.length > 0 ? positionals : ["."]);
  const { passed, line } = summarize(await runCases(sources, { only: values.only, onFailure: console.log }));
  console.log(line);
  return passed;
});
