import { expect, test } from "vitest";
import { TranslateError, translate } from "./index.ts";

test("a module reads like its script", () => {
  expect(translate('for f in *.c; do\n  [ -s "$f" ] || continue\n  last=$f\ndone')).toContain(`function* main(sh) {
  const loop1 = sh.at(1).loop();
  for (const value of yield* loop1.words("f", "*.c")) {
    if (!(yield* loop1.take(value))) break;
    if (!(yield* sh.test(sh.at(2).call("[", "-s", sh.variable("f"), "]")))) {
      if (yield* sh.at(2).jumps("continue")) continue;
    }
    yield* sh.at(3).set("last", sh.variable("f"));
  }
  yield* loop1.end();
}`);
});

test("what cannot be translated is a named error", () => {
  expect(() => translate("\nshopt -s expand_aliases")).toThrow(
    expect.objectContaining({ construct: "alias", line: 2 }),
  );
  expect(() => translate("set -ev")).toThrow(TranslateError);
  expect(() => translate("set -- -v")).not.toThrow();
  expect(() => translate("if")).toThrow("syntax error");
});
