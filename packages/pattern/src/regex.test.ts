import { Budget, defaultLimits, encode, Stop } from "@x/kernel";
import { describe, expect, test } from "vitest";
import { compileRegex, escapeRegex, PatternError, splitBytes } from "./index.ts";

function groups(source, text, options) {
  const regex = compileRegex(source, options);
  const match = regex.exec(text, 0, new Budget());
  expect(regex.test(text, new Budget())).toBe(match !== undefined);
  return match && Array.from({ length: regex.groupCount + 1 }, (_, index) => match.group(index));
}

const r = String.raw;

describe.each([
  [
    { dialect: "basic" },
    [
      [r`a\(b*\)\1c`, "abbbbc", ["abbbbc", "bb"]],
      ["*a+", "*a+", ["*a+"]],
      ["a^b$c", "a^b$c", ["a^b$c"]],
      [r`\(^a\|b$\)\+`, "ab", ["ab", "b"]],
      [r`[]\a-]\{2,\}`, r`x]\-a`, [r`]\-a`]],
      [r`\<é\w*\>`, "né été", ["été"]],
      ["a.b", "a\udcffb", undefined],
      ["\udc80", "\u{10080}", undefined],
    ],
  ],
  [
    { dialect: "extended" },
    [
      ["a|ab|abc", "abcd", ["abc"]],
      ["(a|ab)(c|bcd)(d*)", "abcd", ["abcd", "a", "bcd", ""]],
      ["((a)|b)*", "ab", ["ab", "b", "a"]],
      ["(a*)*", "aa", ["aa", "aa"]],
      ["(a*)*", "b", ["", ""]],
      ["a*(ab)?", "aab", ["aab", "ab"]],
      ["(x)?y{,2}", "yyy", ["yy", undefined]],
      ["^.$", "😀", ["😀"]],
      ["a$", "a\n", undefined],
    ],
  ],
  [{ dialect: "extended", multiline: true }, [["^b.*$", "a\nbc\nd", ["bc"]]]],
  [{ dialect: "extended", ignoreCase: true }, [["[^a]É[à-ü]", "AéÜ béÜ", ["béÜ"]]]],
  [{ dialect: "basic", tool: "sed" }, [[r`[\n\t]\x2e\d065`, "\txA\n.A", ["\n.A"]]]],
  [{ dialect: "awk" }, [[r`\y[\]\/]?\101{`, " A{", ["A{"]]]],
  [
    { dialect: "perl", tool: "grep", asciiClasses: true },
    [
      ["(?i)[[:upper:]]", "1a", ["a"]],
      ["(?i)[[:^lower:]]", "aA1", ["1"]],
      ["(?m)^$", "a\nb\n", undefined],
      ["(?m)^$", "a\n\n", [""]],
      ["(?m)^$", "", [""]],
    ],
  ],
  [{ dialect: "fixed", wholeWord: true }, [["a.", "a.b", undefined]]],
  [
    { dialect: "perl" },
    [
      ["a|ab", "ab", ["a"]],
      ["<(.+?)>", "<a><b>", ["<a>", "a"]],
      ["a++a", "aaa", undefined],
      ["(a*)*", "aa", ["aa", ""]],
      [r`(?<q>['"]).*?\k<q>`, `'a"b'`, [`'a"b'`, "'"]],
      [r`(?<=a|bc)(?!x)\w`, "axbcd", ["d"]],
      [r`a\Kb`, "ab", ["b"]],
      ["(?i:a)b(?x) c # note", "ABc Abc", ["Abc"]],
      [r`\Qa.\E+`, "ab a..", ["a.."]],
      [r`\p{Greek}+\P{L}`, "aβγ!", ["βγ!"]],
      [r`(<)?a(?(1)>|!)`, "<a!", ["a!", undefined]],
      ["(?|(a)|(b))", "b", ["b", "b"]],
      [r`^(\((?1)*\))$`, "(()())", ["(()())", "(()())"]],
      ["a$", "a\n", ["a"]],
    ],
  ],
])("%o", (options, rows) => {
  test.each(rows)("%s in %j", (source, text, expected) => expect(groups(source, text, options)).toEqual(expected));
});

test.each([
  ["basic", r`\(`, r`Unmatched ( or \(`],
  ["basic", r`\(a\1\)`, "Invalid back reference"],
  ["basic", "a**", "Invalid preceding regular expression"],
  ["extended", "*a", "Invalid preceding regular expression"],
  ["extended", "a{2,1}", r`Invalid content of \{\}`],
  ["extended", "((a{1,1000}){1,1000}){1,1000}", "Regular expression too big"],
  ["extended", "(".repeat(5000), "Pattern is nested too deeply"],
  ["perl", "a**", "quantifier does not follow a repeatable item"],
  ["perl", r`\k<x>`, "reference to non-existent subpattern"],
  ["perl", "(*COMMIT)", "(*COMMIT) is not supported"],
])("refuses a bad %s pattern (%#)", (dialect, source, message) => {
  expect(() => compileRegex(source, { dialect })).toThrow(new PatternError(message));
});

test("gives the names and spans of groups", () => {
  const regex = compileRegex("(?<x>b)(?P<y>c)?", { dialect: "perl" });
  const match = regex.exec("bab", 1, new Budget());
  expect([...regex.groupNames.keys()]).toEqual(["x", "y"]);
  expect([match.span(1), match.span(2)]).toEqual([[2, 3], undefined]);
});

test("matches bytes in the C locale", () => {
  const [found] = groups("é.", splitBytes("éé"), { dialect: "basic", bytewise: true });
  expect([...encode(found)]).toEqual([0xc3, 0xa9, 0xc3]);
});

test.each(["extended", "awk", "perl"])("escapeRegex quotes for %s", (dialect) => {
  const text = r`^a.*[b]{1}(c|d)+?\$`;
  expect(groups(escapeRegex(text), text, { dialect })).toEqual([text]);
});

describe("bounds", () => {
  const many = "a".repeat(50_000);

  test.each([
    ["(a+a+)+b", `${many}cb`, undefined],
    ["^(a|aa)+$", `${many}!`, undefined],
    [r`^(a*)*(a*)*\1\2$`, `${many}!`, undefined],
    ["(a*)b", `${many}cab`, "a"],
    ["(a|aa)*c|(a*)b", `${many}b`, undefined],
  ])("%s takes linear time", (source, text, group) => {
    for (const dialect of ["extended", "perl"]) {
      const budget = new Budget({ ...defaultLimits, maxSteps: 4 * text.length });
      expect(compileRegex(source, { dialect }).exec(text, 0, budget)?.group(1)).toBe(group);
    }
  });

  test.each([r`^(a*)*(a*)*\1\2(?<=b)`, "(?R)", "(?=(?R))"])("%s stops at a limit", (source) => {
    const budget = new Budget({ ...defaultLimits, maxPatternSteps: 100_000 });
    expect(() => compileRegex(source, { dialect: "perl" }).test(`${many}!`, budget)).toThrow(Stop);
    expect(budget.stopped.status).toBe(125);
  });

  test.each([
    ["(?=.*foo)(?=.*bar)", `foo${many}`],
    [r`.*(?=\.txt)`, many],
    ["([^;]+(?=;))+", `;${many}`],
    [".*?(?==)", many],
  ])("%s rejects a long line in linear time", (source, text) => {
    const budget = new Budget({ ...defaultLimits, maxSteps: 4 * text.length });
    expect(compileRegex(source, { dialect: "perl" }).exec(text, 0, budget)).toBeUndefined();
  });

  test.each(["(?:(?=x)a)*.*b", "(?=x)|.*b", "(?(?=x)x|.*b)", "(?!x)(?=(a))(?=.*b).*b"])(
    "%s requires no x",
    (source) => {
      expect(compileRegex(source, { dialect: "perl" }).test(`${many}b`, new Budget())).toBe(true);
    },
  );

  test("each lazy match in a long text costs only its own length", () => {
    const text = '"ab",'.repeat(20_000);
    const regex = compileRegex('".*?"', { dialect: "perl" });
    const budget = new Budget({ ...defaultLimits, maxSteps: 4 * text.length });
    let count = 0;
    for (let match = regex.exec(text, 0, budget); match; match = regex.exec(text, match.end, budget)) count++;
    expect(count).toBe(20_000);
  });

  test("the DFA stays right when it drops its states", () => {
    const text = Array.from({ length: 1200 }, (_, index) => (index * 7919).toString(2)).join("");
    const match = compileRegex("[01]*1[01]{13}", { dialect: "extended" }).exec(text, 0, new Budget());
    expect(match.end).toBe(text.lastIndexOf("1", text.length - 14) + 14);
  });
});
