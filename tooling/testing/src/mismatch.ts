import { type Answer, type Case, printAnswer } from "./format.ts";

/** Says how an answer differs from the one in the file, if it does. */
export function describeMismatch(path: string, testCase: Case, actual: Answer): string | undefined {
  const expected = testCase.answer ? printAnswer(testCase.answer) : "(no answer; run `pnpm record`)\n";
  if (expected === printAnswer(actual)) return undefined;
  const title = `FAIL ${path}:${testCase.line} ${testCase.name}`;
  return `${title}\n${testCase.script}=== expected\n${expected}=== got\n${printAnswer(actual)}`;
}
