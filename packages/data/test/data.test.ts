import { createShell } from "@x/shell";
import { expect, test } from "vitest";

const people = "name,age,city\nAl,30,NY\nBo,9,LA\nCy,,NY\nDi,41.5,\n";
const files = { "/w/p.csv": people, "/w/c.csv": "city,state\nNY,New York\nSF,California\n" };
const run = (script, stdin = people) => createShell({ cwd: "/w", files }).run(script, { stdin });

test.each([
  ["headers", "0   name/1   age/2   city"],
  ["count", "4"],
  ["count -n", "5"],
  ["head -l 1", "name,age,city/Al,30,NY"],
  ["tail -l 3 | xan select 0", "name/Bo/Cy/Di"],
  ["slice -s 1 -e 3 | xan drop age:", "name/Bo/Cy"],
  ["slice -i 0 | xan select 'city:name,-1,n*'", "city,age,name,city,name/NY,30,Al,NY,Al"],
  ["slice -i 0 | xan select '!age' | xan rename -s city town | xan rename -p x_", "x_name,x_town/Al,NY"],
  ['filter \'age && age > 10 && city in ["NY", "LA"]\'', "name,age,city/Al,30,NY"],
  ["search -ri '^[ab]' -s name | xan search -ev LA", "name,age,city/Al,30,NY"],
  [
    "head -l 1 | xan map -O 'age * 2 + 1 as age, name.upper() ++ \"!\" as loud, city | lower | _[0]'",
    "name,age,city,loud,city | lower | _[0]/Al,61,NY,AL!,n",
  ],
  [
    "head -l 1 | xan select -e 'replace(name, /(.)l/, \"$1$1\") as r, round(age / 7, 0.01) as q, if(age < 9, 1, index()) as i'",
    "r,q,i/AA,4.29,0",
  ],
  ["sort -NR -s age | xan select name", "name/Di/Al/Bo/Cy"],
  ["sort -u -s city | xan select name", "name/Di/Bo/Al"],
  ["dedup -s city | xan select name", "name/Al/Bo/Di"],
  ["dedup -l -s city | xan select name", "name/Bo/Cy/Di"],
  ["top -R -l 2 age | xan select name", "name/Bo/Al"],
  ["frequency -s city -l 2", "field,value,count/city,NY,2/city,<empty>,1/city,<rest>,1"],
  [
    "stats -A -s age | xan select count,count_empty,type,sum,median,min,max,cardinality",
    "count,count_empty,type,sum,median,min,max,cardinality/3,1,float,80.5,30,9,41.5,3",
  ],
  ["agg 'count(), count(age) as aged, max(age) as most, mode(city) as home'", "count(),aged,most,home/4,3,41.5,NY"],
  ["groupby city 'mean(age) as age, values(name) as names'", "city,age,names/NY,30,Al|Cy/LA,9,Bo/,41.5,Di"],
  ["join city - c.csv", "name,age,city,state/Al,30,NY,New York/Cy,,NY,New York"],
  ["join --full city - city c.csv | xan select name,state", "name,state/Al,New York/Bo,/Cy,New York/Di,/,California"],
  ["join --anti city c.csv p.csv", "city,state/SF,California"],
  ["join --cross c.csv p.csv | xan count", "8"],
  ["cat rows p.csv - | xan count", "8"],
  ["cat columns -p p.csv c.csv | xan tail -l 1", "name,age,city,city,state/Di,41.5,,,"],
  [
    "head -l 1 c.csv | xan view -I",
    "┌──────┬──────────┐/│ city │ state    │/├──────┼──────────┤/│ NY   │ New York │/└──────┴──────────┘",
  ],
  ["slice -i 0 | xan to ndjson", '{"name":"Al","age":30,"city":"NY"}'],
  ["head -l 1 c.csv | xan to md", "| city | state    |/| ---- | -------- |/| NY   | New York |"],
  ["to json | xan from -f json", people.trim().replaceAll("\n", "/")],
  ["behead c.csv", "NY,New York/SF,California"],
  ["reverse | xan enum -S 1 -c n | xan select n,name", "n,name/1,Di/2,Cy/3,Bo/4,Al"],
  ["transpose c.csv", "city,NY,SF/state,New York,California"],
  [
    "transform city,state 'lower(_) ++ len(city)' -r a,b c.csv | xan transform b upper",
    "a,b/ny2,NEW YORK2/sf2,CALIFORNIA2",
  ],
  ["explode state --sep ' ' -r word c.csv", "city,word/NY,New/NY,York/SF,California"],
  ["explode -D city -e 'split(_, \"A\")' | xan select name", "name/Al/Bo/Bo/Cy"],
  ["explode state --sep ' ' c.csv | xan implode state", "city,state/NY,New|York/SF,California"],
  ["flatmap 'split(state, \" \") as word' c.csv | xan drop state", "city,word/NY,New/NY,York/SF,California"],
  ["head -l 2 | xan pivot city 'sum(age)'", "name,NY,LA/Al,30,/Bo,,9"],
  ["head -l 3 | xan pivot -g city name 'count()'", "city,Al,Bo,Cy/NY,1,,1/LA,,1,"],
  ["merge -s state -R c.csv c.csv | xan select city", "city/NY/NY/SF/SF"],
  ["flatten -l 1 c.csv", `Row n°0/${"─".repeat(80)}/city  NY/state New York`],
  ["head -l 1 c.csv | xan fmt -t ';' --crlf --quote-always", '"city";"state"\r/"NY";"New York"\r'],
  ["fixlengths <<< $'a,b\\n1\\n1,2,3,,'", "a,b,/1,,/1,2,3"],
  ["fixlengths -l 2 --default x <<< $'a,b\\n1\\n1,2,3'", "a,b/1,x/1,2"],
  ["split -S 3 -O o; ls o; cat o/3.csv", "0.csv/3.csv/name,age,city/Di,41.5,"],
  ["split -c 2 -o o -f 'p{}.csv'; ls o; xan count o/p1.csv", "p0.csv/p1.csv/2"],
  ["partition city --drop -O o; ls o; cat o/NY.csv", "LA.csv/NY.csv/empty.csv/name,age/Al,30/Cy,"],
  ["partition k -O o <<< $'k\\n../a\\nA'; ls o", "A_1.csv/a.csv"],
  ["sample -g city 1 | xan select city", 'city/NY/LA/""'],
  ["select name p.csv -o p.csv; xan headers -j p.csv", "name"],
])("xan %s", async (command, lines) => {
  expect(await run(`xan ${command}`)).toMatchObject({
    stdout: `${lines.replaceAll("/", "\n")}\n`,
    stderr: "",
    exitCode: 0,
  });
});

test("xan keeps long numbers, leading zeros and odd keys", async () => {
  const json = '{"__proto__":12345678901234567890,"2":"007","1":{"a":[1]}}';
  expect((await run("xan from -f json | xan drop 2 | xan to jsonl", json)).stdout).toBe(
    '{"__proto__":12345678901234567890,"2":"007"}\n',
  );
});

test("xan draws each row once, evenly, and the same rows for a seed", async () => {
  const lines = async (script) => (await run(script)).stdout.trim().split("\n");
  const shuffled = await lines("seq 100 | xan shuffle -n --seed 1");
  expect(shuffled).not.toEqual(await lines("seq 100"));
  expect(shuffled.toSorted((a, b) => a - b)).toEqual(await lines("seq 100"));
  const drawn = await lines("seq 4000 | xan sample -n --seed 2 400");
  expect(new Set(drawn).size).toBe(400);
  expect(Math.abs(drawn.filter((row) => row <= 2000).length - 200)).toBeLessThan(40);
  expect(await lines("seq 4000 | xan sample -n --seed 2 400")).toEqual(drawn);
});

test("xan stats gives no sum that leaves a cell out", async () => {
  const prices = 'price,count\n5,1\n"1,200",\n7,2\n';
  expect(await run("xan stats | xan select field,type,sum,mean", prices)).toMatchObject({
    stdout: "field,type,sum,mean\nprice,mixed,,\ncount,int,3,1.5\n",
    stderr: expect.stringContaining(
      '"price" gets no sum or mean: 1 of its 3 cells are not numbers, such as "1,200" in row 2',
    ),
  });
  expect((await run("xan transform price 'try(float(_))' | xan stats -s price | xan select sum", prices)).stdout).toBe(
    "sum\n12\n",
  );
});

test.each(["partition k 0.csv", "partition k <0.csv", "split -S 1 0.csv"])(
  "xan %s spares its input",
  async (command) => {
    const text = "k,v\nx,3\n0,2\n";
    expect(await run(`mkdir d; cd d; cat >0.csv; xan ${command} || cat *`, text)).toMatchObject({
      stdout: text,
      stderr: expect.stringContaining("0.csv is the input"),
    });
  },
);

test("xan head stops reading", async () => {
  expect((await run("yes a,b | xan head -l 1")).stdout).toBe("a,b\na,b\n");
});

test.each([
  ["xan select nope", 'no column "nope"; there are "name", "age", "city"'],
  ["xan filter 'age > 10'", 'row 3: "" is not a number'],
  ["xan filter 'age > > 1'", "syntax error at character 7"],
  ["xan agg age", "age is not a supported aggregation"],
  ["xan cat rows p.csv c.csv", "c.csv has the columns city,state"],
  ["echo '[1,' | xan from -f json", "invalid JSON"],
  ["printf 'a,b\\n1\\n' | xan count", "line 2: the row has 1 field(s)"],
  ["xan plot", "is not supported"],
  ["printf 'name\\r\\nAl\\r\\nZo\\353\\r\\n' | xan to json", "line 3: the encoding is not UTF-8"],
  ["printf '[\"\\353\"]' | xan from -f json", "line 1: the encoding is not UTF-8"],
  ["printf 'a,b\\n1|2,3\\n' | xan explode a,b", "row 1: the cells have different numbers of values"],
  ["xan merge p.csv c.csv", "c.csv has the columns city,state"],
  ["xan sample some", "give the number of rows first"],
])("%s says what is wrong", async (script, message) => {
  expect(await run(script)).toMatchObject({ stderr: expect.stringContaining(message), exitCode: 1 });
});

test.each([
  [
    "\ufeff<title>x</title><h1>A &amp; B</h1><script>no()</script><p><b>c</b> <a href=/d>e</a> &lt;i&gt;",
    "# A & B\n\n**c** [e](/d) \\<i>",
  ],
  ["<pre><code class=language-c>l1</code>\n<code>l2</code></pre>", "```c\nl1\nl2\n```"],
  ["<pre>a<br>b</pre><pre><code>a<br>b</code></pre>", "```\na\nb\n```\n\n```\na\nb\n```"],
  ["<ol start=3><li>a<ul><li><input type=checkbox checked> b</ul><li>c</ol>", "3. a\n   - [x] b\n4. c"],
  [
    "<pre><code class=language-js>a < b\n</code></pre><pre>x ``` *y*</pre>",
    "```js\na < b\n```\n\n````\nx ``` *y*\n````",
  ],
  [
    "<table><tr><th>a<tr><td><td>x|y<tr><td colspan=2><p>p<p>q</table>",
    "| a | |\n| --- | --- |\n|  | x\\|y |\n| p<br>q | |",
  ],
  [
    "<table><tr><th>a<th>b<th>c<tr><td rowspan=3>1<td rowspan=2>2<td>3<tr><td>4<tr><td>5<td>6</table>",
    "| a | b | c |\n| --- | --- | --- |\n| 1 | 2 | 3 |\n| | | 4 |\n| | 5 | 6 |",
  ],
])("html-to-markdown converts %j", async (html, markdown) => {
  expect(await run("html-to-markdown", html)).toMatchObject({ stdout: `${markdown}\n`, stderr: "" });
});

test.each([
  ["html-to-markdown", "<div>".repeat(50_000)],
  [`xan filter '${"(".repeat(5000)}'`, people],
])("deep nesting ends in a limit (%#)", async (script, stdin) => {
  expect(await run(script, stdin)).toMatchObject({ exitCode: 125, limit: "maxNesting" });
});

test.each([
  [
    "[Service]\nEnvironment=A=1\nEnvironment=B=2\n",
    "line 3, column 13: -i would keep only the last value of Environment",
  ],
  ["[tox]\ndeps =\n    a==1\n", "line 3, column 5: -i would make a key of this line"],
  ["[DEFAULT]\na = 1\n", "-i would drop the header [DEFAULT]"],
])("yq -i leaves the INI file %j as it is", async (text, message) => {
  const { stdout, stderr } = await run("cat >f.ini; yq -i '.s.k = 1' f.ini || cat f.ini", text);
  expect([stdout, stderr]).toEqual([text, expect.stringContaining(message)]);
});

test("yq -i edits an INI file whose keys are all indented", async () => {
  const { stdout } = await run("cat >f.ini; yq -i '.a.y = 3' f.ini; cat f.ini", "[a]\n\tx = 1\n\ty = 2\n");
  expect(stdout).toBe("[a]\nx = 1\ny = 3\n");
});
