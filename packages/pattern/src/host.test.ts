import { expect, test } from "vitest";
import { hostOf, parseHostPattern } from "./host.ts";

test.each([
  ["example.com", "https://EXAMPLE.com.:8/", true],
  ["example.com", "https://a.example.com", false],
  ["example.com:443", "https://example.com", true],
  ["example.com:443", "http://example.com", false],
  ["*.example.com", "https://a.b.example.com", true],
  ["*.example.com", "https://example.com", false],
  ["*.example.com", "https://badexample.com", false],
  ["Bücher.example", "https://xn--bcher-kva.example", true],
  ["127.0.0.2:80", "http://0x7f.2", true],
  ["[0:0::1]:81", "http://[::1]:81", true],
  ["*", "http://example.com", true],
  ["*", "http://127.0.0.2", false],
])("%s against %s", (pattern, url, expected) => {
  expect(parseHostPattern(pattern).matches(...hostOf(new URL(url)))).toBe(expected);
});

test.each([
  "",
  "https://a.example",
  "a.example/b",
  "a.*.example",
  "*a.example",
  "*.0.0.1",
  "a:0",
  "a:65536",
  "a:",
  "u@a",
  "::1",
])("%j is no pattern", (text) => expect(parseHostPattern(text)).toBeUndefined());
