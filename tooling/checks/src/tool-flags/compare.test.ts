import { expect, test } from "vitest";
import { compareWithHelp, namesCommand } from "./compare.ts";

const help = `Usage: box crate list [OPTIONS]

Like --mentioned, but quicker.

  -a, --all             Every one
      --state string    One of {open|closed}
      --color [<WHEN>]  When to
      --old             Deprecated: use --all
  [-w|--workspace <name>] [--json]
`;

test.each([
  ["--all", false, undefined, undefined],
  ["-a", false, undefined, undefined],
  ["--state", true, ["open", "closed"], undefined],
  ["--color", true, undefined, undefined],
  ["--workspace", true, undefined, undefined],
  ["--json", false, undefined, undefined],
  ["--al", false, undefined, "--al is not in the help"],
  ["--mentioned", false, undefined, "--mentioned is not in the help"],
  ["--all", true, undefined, "--all takes no value"],
  ["--state", false, undefined, "--state takes a value"],
  ["--state", true, ["open", "merged"], "--state has no value merged"],
  ["--old", false, undefined, "--old is deprecated"],
])("%s, with a value: %s, of %j", (flag, takesValue, choices, fault) => {
  expect(compareWithHelp(help, "box", { flag, takesValue, choices })).toBe(fault);
});

test("the help of another command does not count", () => {
  expect(namesCommand(help, ["box", "crate", "list"])).toBe(true);
  expect(namesCommand(help, ["box", "crate", "show"])).toBe(false);
});
