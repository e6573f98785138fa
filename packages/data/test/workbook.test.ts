import { createShell } from "@x/shell";
import { expect, test } from "vitest";

const relationships = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

/** The parts of a workbook, as files. */
function workbook(sheets) {
  const names = Object.keys(sheets);
  const link = (id, type, target) => `<Relationship Id="${id}" Type="${relationships}/${type}" Target="${target}"/>`;
  const parts = {
    "xl/workbook.xml": `<workbook xmlns:r="${relationships}"><sheets>${names.map((name, at) => `<sheet name="${name}" sheetId="${at + 1}" r:id="s${at}"/>`).join("")}</sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": `<Relationships>${names.map((_, at) => link(`s${at}`, "worksheet", `worksheets/${at}.xml`)).join("")}</Relationships>`,
    "xl/styles.xml": '<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="22"/></cellXfs></styleSheet>',
    "xl/sharedStrings.xml": "<sst><si><t>name</t></si><si><t>a, &amp; é</t></si></sst>",
  };
  for (const [at, name] of names.entries())
    parts[`xl/worksheets/${at}.xml`] = `<worksheet><sheetData>${sheets[name]}</sheetData></worksheet>`;
  return Object.fromEntries(Object.entries(parts).map(([name, xml]) => [`/w/${name}`, xml]));
}

const cell = (address, value, attributes = "") => `<c r="${address}" ${attributes}><v>${value}</v></c>`;
const row = (number, ...cells) => `<row r="${number}">${cells.join("")}</row>`;
const run = (script, files, limits = {}) =>
  createShell({ cwd: "/w", files, limits }).run(`zip -qr b.xlsx xl; ${script}`);

const book = workbook({
  Sales:
    row(2, cell("B2", 0, 't="s"'), cell("C2", "when", 't="str"'), cell("D2", "sum", 't="str"')) +
    row(3, cell("B3", 1, 't="s"'), cell("C3", 45293, 's="1"'), cell("D3", "0.30000000000000004")) +
    row(5, cell("C5", 45293.5, 's="1"'), cell("D5", "#DIV/0!", 't="e"')),
  Notes: row(1, cell("A1", 1, 't="b"')),
});

test("a sheet becomes CSV, with its dates and its errors", async () => {
  expect(await run("xan from b.xlsx", book)).toMatchObject({
    stdout: 'name,when,sum\n"a, & é",2024-01-02,0.3\n,2024-01-02T12:00:00,#DIV/0!\n',
    stderr: expect.stringContaining('the first of the sheets "Sales", "Notes"'),
  });
});

test("a duration keeps its days, and a formula with no value is mentioned", async () => {
  const sheet = row(1, cell("A1", 1.25, 's="1"'), '<c r="B1"><f>1+1</f><v/></c>', cell("C1", 3));
  expect(await run("xan from b.xlsx", workbook({ A: sheet }))).toMatchObject({
    stdout: "30:00:00,,3\n",
    stderr: expect.stringContaining("formulas whose values were never saved"),
  });
});

test("a sheet is chosen by name or by index", async () => {
  const script =
    "xan from --list-sheets b.xlsx; xan from --sheet-name Notes b.xlsx; xan from -f xlsx --sheet-index 1 < b.xlsx";
  expect(await run(script, book)).toMatchObject({ stdout: "Sales\nNotes\ntrue\ntrue\n", stderr: "" });
});

test.each([
  ["xan from --sheet-name x b.xlsx", 'there are "Sales", "Notes"'],
  ["head -c 300 b.xlsx | xan from -f xlsx", "damaged or cut short"],
  ["echo a,b | xan from -f xlsx", "not an xlsx workbook"],
  ["xan count b.xlsx", "convert a workbook with 'xan from -f xlsx'"],
])("%s says what is wrong", async (script, message) => {
  expect(await run(script, book)).toMatchObject({ stderr: expect.stringContaining(message), exitCode: 1 });
});

test("a workbook that expands hugely ends in a limit", async () => {
  const padded = workbook({ A: " ".repeat(2 ** 21) });
  expect(await run("xan from b.xlsx", padded, { maxStringSize: 2 ** 20 })).toMatchObject({ limit: "maxStringSize" });
  const sparse = workbook({ A: row(1048576, cell("XFD1048576", 1)) });
  expect(await run("xan from b.xlsx", sparse)).toMatchObject({ limit: "maxMemoryBytes" });
});
