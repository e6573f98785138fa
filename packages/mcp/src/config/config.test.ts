import { tmpdir } from "node:os";
import { expect, test } from "vitest";
import { parseConfig } from "./file.ts";
import { resolveSettings } from "./settings.ts";

test.each([
  ["[server]\r\n\r\nhistory = 2\r\n", ":3: server.history: unknown key; did you mean history_size?"],
  ["timeout_secs = 5", ":1: timeout_secs: unknown key; it belongs under [server]"],
  ["[server]\n[sandbx]\n", ":2: sandbx: unknown key; did you mean sandbox?"],
  ["[server]\ntimeout_secs = '5'", ":2: server.timeout_secs: Invalid input: expected number"],
  ["[server]\ntools = shell", ":2: Invalid TOML"],
  ["[sandbox]\npath_blocklist = ['keys\\old']", ":2: sandbox.path_blocklist[0]: expected a glob with / between names"],
  ["[sandbox]\npath_blocklist = ['!.env']", "no leading !"],
  ["[sandbox]\npath_blocklist = ['./a', '../b']", "path_blocklist[1]: expected a path inside the project"],
  [
    "[[permit.rules]]\naction = 'deny'\nmatch = { kind = 'cmd-name', name = 'rm' }\nreasn = 'no'",
    ":4: permit.rules[0].reasn: unknown key; did you mean reason?",
  ],
])("%j is refused with its line", (text, message) => {
  expect(() => parseConfig(text)).toThrow(message);
});

test("a file loosens only if it is trusted, and flags override it", () => {
  const file = parseConfig(
    "[project]\nroot = '/'\n[sandbox]\npath_blocklist = []\nprograms = ['git']\n[server]\nrtk = true",
  );
  const settle = (overrides) => resolveSettings(tmpdir(), file, overrides);
  expect(settle({})).toMatchObject({
    root: tmpdir(),
    programs: [],
    rtk: false,
    blocklist: expect.arrayContaining([".env"]),
  });
  expect(settle({}).ignored).toHaveLength(3);
  expect(settle({ trusted: true })).toMatchObject({
    root: "/",
    programs: ["git"],
    rtk: true,
    blocklist: [],
    ignored: [],
  });
  expect(settle({ trusted: true, root: tmpdir(), sandbox: "readonly" })).toMatchObject({
    root: tmpdir(),
    writes: "refused",
  });
});
