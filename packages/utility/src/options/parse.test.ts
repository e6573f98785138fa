import { describe, expect, it } from "vitest";
import { Failure, UsageFailure } from "../messages/failure.ts";
import { choice, counter, flag, integer, lastOf, list, size, text, unsupported } from "./declare.ts";
import { formatHelp } from "./help.ts";
import { OptionParser } from "./parse.ts";

const options = {
  verbose: counter("-v, --verbose", "say more"),
  quiet: flag("-q, --quiet, --quieter", "say less"),
  lines: integer("-n, --lines=NUM, -NUM", "so many lines", { default: 10, max: 99, group: "unit" }),
  bytes: size("-c, --bytes=SIZE", "so many bytes", { invalid: "invalid size", group: "unit" }),
  scripts: list("-e SCRIPT", "add a script"),
  suffix: text("-i[SUFFIX], --in-place[=SUFFIX]", "edit files"),
  color: choice("-C, --color[=WHEN]", "use colour", { always: "on", yes: "on", auto: "auto" }, { implied: "auto" }),
  layout: lastOf({ long: flag("-l", "one a line"), wide: flag("-x", "across") }, { default: "wide" }),
  context: unsupported("-Z, --context", "there is no SELinux"),
};

const parse = (line, settings?) => new OptionParser(options, settings).parse(line.split(" "));

function failureOf(line) {
  try {
    return parse(line);
  } catch (error) {
    return error;
  }
}

describe("OptionParser", () => {
  it.each([
    ["a", { verbose: 0, quiet: false, lines: 10, scripts: [], suffix: undefined, layout: "wide" }, ["a"]],
    ["a -vqv - --verb", { verbose: 3, quiet: true }, ["a", "-"]],
    ["-vn5 -e -q -ex", { lines: 5, quiet: false, scripts: ["-q", "x"] }, []],
    ["--lines 7 -- -v --", { lines: 7, verbose: 0 }, ["-v", "--"]],
    ["-25v --qu", { lines: 25, verbose: 1, quiet: true }, []],
    ["-i a", { suffix: "" }, ["a"]],
    ["-i.bak --color=y", { suffix: ".bak", color: "on" }, []],
    ["-Cv always", { color: "auto", verbose: 1 }, ["always"]],
    ["-xl -n3 -c2KiB", { layout: "long", lines: 10, bytes: 2048 }, []],
    ["-c1MB -n3", { lines: 3, bytes: undefined }, []],
  ])("reads %s", (line, values, operands) => {
    expect(parse(line)).toMatchObject({ options: values, operands });
  });

  it.each([
    ["-k", "invalid option -- 'k'"],
    ["--nope=1", "unrecognized option '--nope=1'"],
    ["--ver", "option '--ver' is ambiguous; possibilities: '--verbose' '--version'"],
    ["-vn", "option requires an argument -- 'n'"],
    ["--li", "option '--lines' requires an argument"],
    ["--verb=1", "option '--verbose' doesn't allow an argument"],
    ["--color=a", "ambiguous argument ‘a’ for ‘--color’\nValid arguments are:\n  - ‘always’, ‘yes’\n  - ‘auto’"],
  ])("calls %s bad usage", (line, message) => {
    expect(failureOf(line)).toStrictEqual(new UsageFailure(message));
  });

  it.each([
    ["-c1X", "invalid size: ‘1X’"],
    ["-n100", "invalid argument for -n: ‘100’: Numerical result out of range"],
    ["--cont", "option '--context' is not supported; there is no SELinux"],
  ])("refuses %s", (line, message) => {
    expect(failureOf(line)).toStrictEqual(new Failure(message));
  });

  it("tells the order of options and operands", () => {
    expect(parse("-e1 a --by=2").given).toEqual([
      { key: "scripts", name: "-e", argument: "1", position: 0 },
      { key: "bytes", name: "--bytes", argument: "2", position: 1 },
    ]);
  });

  it("stops where it is told to", () => {
    expect(parse("-v a -q", { stopAtOperand: true }).operands).toEqual(["a", "-q"]);
    expect(parse("-ex -q", { stopAfter: "scripts" }).operands).toEqual(["-q"]);
    expect(parse("-.5 -q", { isOperand: (word) => word === "-.5" }).operands).toEqual(["-.5"]);
    expect(parse("--he -k").request).toBe("help");
  });
});

it("makes help from the declarations", () => {
  const help = formatHelp({ name: "demo", summary: "show options", usage: "[FILE]", options });
  expect(help).toContain("Usage: demo [FILE]\nShow options.\n\n  -v, --verbose               say more\n");
  expect(help).toContain("\nNot supported: -Z, --context\n");
});
