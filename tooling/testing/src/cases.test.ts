import { relative } from "node:path";
import { fileURLToPath } from "node:url";
import { describe, expect, test } from "vitest";
import { findCaseFiles, readCaseFile } from "./case-files.ts";
import { printAnswer, scriptOf } from "./format.ts";
import { askNacre } from "./nacre.ts";

const root = fileURLToPath(new URL("../../..", import.meta.url));

for (const path of findCaseFiles([root])) {
  describe(relative(root, path), () => {
    const file = readCaseFile(path);
    for (const testCase of file.cases) {
      test(testCase.name, async () => {
        expect(testCase.answer, "this case has no answer; run `pnpm record`").toBeDefined();
        expect(printAnswer(await askNacre(scriptOf(file, testCase)))).toBe(printAnswer(testCase.answer));
      });
    }
  });
}
