import { Budget, defaultLimits, runTaskSync } from "@x/kernel";
import fc from "fast-check";
import { expect, test } from "vitest";
import { parseXml } from "./xml-parsing.ts";

const parse = (text, pieceLength, limits) =>
  runTaskSync(parseXml(text, new Budget({ ...defaultLimits, ...limits }), pieceLength));

const leaf = fc.constantFrom(
  ...[" it's > ", "\r\n", "&amp;", "<e/>", "<e />", `<e k="/>" l='"'/>`, "<!-- <b> ' -->", "<![CDATA[</a>]]>"],
  ...['<?p k="<b>"?>', '<?p k="?><b>"?>', "<!--><b>-->", '<e k="/"></e >', "<e/ >"],
);
const { element } = fc.letrec((tie) => ({
  element: fc
    .tuple(
      fc.constantFrom("a", "n:b", "constructor"),
      fc.constantFrom("", ' k=">"', "\nk='1' "),
      fc.array(fc.oneof({ maxDepth: 4 }, leaf, tie("element")), { maxLength: 4 }),
    )
    .map(([name, attributes, children]) => `<${name}${attributes}>${children.join("")}</${name}>`),
}));
const prolog = fc.constantFrom("", '\ufeff<?xml version="1.0"?>\n', `<!DOCTYPE a [<!-- ' --><!ENTITY e "<b></b>">]>`);

function outcome(text, pieceLength) {
  try {
    return JSON.stringify(parse(text, pieceLength));
  } catch (error) {
    return error.message;
  }
}

test("a document in pieces reads as it does whole", () => {
  const property = fc.property(prolog, element, fc.integer({ min: 1, max: 30 }), (before, root, pieceLength) => {
    expect(outcome(before + root, pieceLength)).toBe(outcome(before + root, Number.POSITIVE_INFINITY));
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});

test("elements and attributes are tokens, and only an undivided stretch is held to a size", () => {
  const text = `<r>${'<e k="1"/>'.repeat(50)}</r>`;
  expect(parse(text, 20, { maxTokens: 101, maxScriptSize: 80 })[0].r).toHaveLength(50);
  expect(() => parse(text, 20, { maxTokens: 100 })).toThrow("maxTokens");
  expect(() => parse(`<r>${"a".repeat(50)}</r>`, 20, { maxScriptSize: 80 })).toThrow("maxScriptSize");
});
