import { Budget } from "@x/kernel";
import { expect, test } from "vitest";
import { formatCsvRow } from "./format.ts";
import { CsvParser, parseCsv } from "./parser.ts";

const rows = [
  ["a", "b"],
  ["1", 'x\n"y"'],
  ["", "z"],
];

test.each([
  'sep=|\r\na|b\n  \n1|"x\n""y"""\n|z\n',
  'a,b\n1,"x\n""y"""\n,z\n',
  '\ufeff"a",b\r\n1,"x\n""y"""\r\n\r\n"",z',
  '\n\na;b\r1;"x\n""y"""\r;z\r\r',
  'a\tb\n1\t"x\n""y"""\n\tz\n',
])("reads %j whole and a character at a time", (text) => {
  expect(parseCsv(text, new Budget())).toEqual(rows);
  const parser = new CsvParser(new Budget());
  expect([...[...text].flatMap((character) => parser.push(character)), ...parser.end()]).toEqual(rows);
});

test.each([
  ['a,b\n1,"2\n3', "line 2: a quoted field is never closed"],
  ["a,b\r\n\r\n1\r\n", "line 3: the row has 1 field(s), but the first has 2"],
  ['a,b\n1,"2"x', 'line 2, field 2: "x" follows a closing quote'],
])("says where %j goes wrong", (text, message) => {
  expect(() => parseCsv(text, new Budget())).toThrow(
    expect.objectContaining({ message: expect.stringContaining(message) }),
  );
});

test("reads back what it writes", () => {
  for (const table of [rows, [["a"], [""], ["b,c"]]]) {
    expect(parseCsv(table.map((row) => formatCsvRow(row)).join(""), new Budget())).toEqual(table);
  }
});
