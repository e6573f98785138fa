import { parseArgs } from "node:util";
import { findCaseFiles, readCaseFile } from "../case-files.ts";
import { scriptOf } from "../format.ts";
import { describeMismatch } from "../mismatch.ts";
import { askNacre } from "../nacre.ts";
import { runProgram } from "../program.ts";

await runProgram(async () => {
  const options = { only: { type: "string", default: "" } } as const;
  const { values, positionals } = parseArgs({ allowPositionals: true, options });
  let total = 0;
  let failed = 0;
  for (const path of findCaseFiles(positionals.length > 0 ? positionals : ["."])) {
    const file = readCaseFile(path);
    for (const testCase of file.cases.filter(({ name }) => name.includes(values.only))) {
      const mismatch = describeMismatch(path, testCase, await askNacre(scriptOf(file, testCase)));
      total++;
      if (mismatch === undefined) continue;
      failed++;
      console.log(mismatch);
    }
  }
  console.log(`${total - failed} of ${total} cases pass`);
  return total > 0 && failed === 0;
});
