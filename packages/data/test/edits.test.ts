import { createShell } from "@x/shell";
import { expect, test } from "vitest";

const edit = (name, text, args) =>
  createShell({ cwd: "/w", files: { [`/w/${name}`]: text } }).run(`yq -i ${args} ${name}; cat ${name}`);

test.each([
  ["f.csv", "id,note\n1,!important\n2,&nbsp\n3,!x y\n4, 7\n5,to: do\n6,[1]\n"],
  ["f.csv", "a;b\n1,5;2\n"],
  ["f.csv", '"a""\n"\tb\n1\t2\n'],
  ["f.csv", "sep=|\na|b\n1|2\n"],
  ["f.csv", "a;b\n"],
  ["f.csv", 'a\n1\n""\n2\n'],
  ["f.jsonl", '{"a":[1]}\n'],
  ["f.json", '{"a":1}\n{"a":2}\n'],
  ["f.properties", "error.404 = nf\nv.01 = y\nv.1 = z\nl.0 = a\nl.1 = b\nl.7 = c\n"],
  ["f.ini", "q = \"hi there\"\nr = 'x'\ns = `y`\n"],
  ["f.xml", '<r>\n  <a> x </a>\n  <a k="v"> </a>\n  <b>\n    y\n  </b>\n</r>\n'],
])("yq -i writes %s with %j as it was", async (name, text) => {
  expect(await edit(name, text, ".")).toMatchObject({ stdout: text, stderr: "" });
});

test.each([
  ["f.csv", "a;b\n 1;[1]\n 2;[2]\n", "'.[0].a = 5 | .[0].b = 6 | reverse'", "a;b\n 2;[2]\n5;6\n"],
  ["f.csv", "a,b\n1,2\n", "'del(.[0])'", "a,b\n"],
  ["f.properties", "e.404=a\nl.0=b\n", "'.e.404 = 1 | .l += [2]'", "e.404 = 1\nl.0 = b\nl.1 = 2\n"],
  ["f.ini", 'q = "a b"\n', `'.q = "c d"'`, 'q = "c d"\n'],
  ["f.ini", "q = 'a'\n", "-o json -I0 .", '{"q":"a"}\n'],
  ["f.xml", "<r><a><![CDATA[ < ]]></a><b> y </b></r>", ".r.b=1", "<r>\n  <a> &lt; </a>\n  <b>1</b>\n</r>\n"],
])("yq -i on %s with %j and %s", async (name, text, args, result) => {
  expect(await edit(name, text, args)).toMatchObject({ stdout: result, stderr: "" });
});

test.each([
  ["f.xml", "<r><a>1</a><b>2</b><a>3</a></r>", ".", "-i would move this a"],
  ["f.xml", "<p><b>big</b> world</p>", ".", "-i would move the text"],
  ["f.xml", "<p>a<![CDATA[b]]></p>", ".", "-i would move the text"],
  ["f.ini", "p = C:\\dir\\\nz = 3\n", ".", "ends in a backslash"],
  ["f.md", "# Title\n\nkey: text\n\n---\nmore\n", "-f process .a=1", "has no front matter"],
  ["f.md", "---\n# Title\n", "-f process .a=1", "has no front matter"],
])("yq -i refuses %s with %j", async (name, text, args, message) => {
  expect(await edit(name, text, args)).toMatchObject({ stdout: text, stderr: expect.stringContaining(message) });
});

test.each(["C:\\dir\\", '"a"\\', '"a"', "'a'", ' "a" ', '"""a', 'a\n"b"'])("INI holds %j", async (value) => {
  const script = "yq -n -o ini '.p = strenv(V) | .z = 3' | yq -p ini -o json";
  const { stdout } = await createShell({ env: { V: value } }).run(script);
  expect(JSON.parse(stdout)).toEqual({ p: value, z: "3" });
});

test("a cell that looks like a tag or an anchor is text", async () => {
  const { stdout } = await createShell().run("yq -p csv -o json", { stdin: "a,b,c\n!important,&nbsp,!x y\n" });
  expect(JSON.parse(stdout)).toEqual([{ a: "!important", b: "&nbsp", c: "!x y" }]);
});
