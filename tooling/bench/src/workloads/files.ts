import { readFileSync } from "node:fs";

/** Relative paths, and their text. */
export type Files = Record<string, string>;

const cities = ["berlin", "boston", "lagos", "lima", "osaka", "zürich"];
const words = ["größe", "Москва", "café", "東京", "naïve", "the", "λόγος", "élan", "and", "улица", "🙂", "señor"];

const testSuite = `
slug() { local text=\${1,,}; echo "\${text// /-}"; }
for n in {1..40}; do
  eval "testSlug$n() {
    assertEquals 'page-$n' \\"\\$(slug 'Page $n')\\"
    assertTrue '[ $n -gt 0 ]'
    assertNotNull \\"\\$(slug x)\\"
  }"
done
suite() { for n in {1..40}; do suite_addTest "testSlug$n"; done; }
SHUNIT_COLOR=none
. ./shunit2
`;

/** The same numbers in every process. */
class Random {
  #seed = 1;

  below(limit: number): number {
    this.#seed = (this.#seed * 48271) % 2147483647;
    return this.#seed % limit;
  }

  pick<Item>(list: readonly Item[]): Item {
    return list[this.below(list.length)]!;
  }
}

function times<Item>(length: number, make: (index: number) => Item): Item[] {
  return Array.from({ length }, (_, index) => make(index));
}

export function accessLog(lines: number, random = new Random()): string {
  return times(lines, (index) => {
    const address = `10.0.${random.below(16)}.${random.below(250)}`;
    const method = random.pick(["GET", "GET", "POST", "PUT"]);
    const path = `/api/${random.pick(["users", "orders", "items"])}/${random.below(999)}`;
    const status = random.pick([200, 200, 200, 404, 500, 503]);
    return `${address} - [15/Jan/2024:${index % 24}:${index % 60}] "${method} ${path}" ${status} ${random.below(9000)}\n`;
  }).join("");
}

/** What the workloads read. `scale` multiplies the amount of data. */
export function makeFiles(scale: number): Files {
  const random = new Random();
  const order = (id: number) => ({ id, city: random.pick(cities), amount: random.below(500), tags: ["a", "b"] });
  const sourceLine = (index: number): string =>
    random.below(200) === 0
      ? "// TODO: drop the cache\n"
      : `export const value${index} = compute(${random.below(1000)}, "${random.pick(cities)}");\n`;

  const files: Files = {
    "access.log": accessLog(100_000 * scale, random),
    "small.csv": times(20_000 * scale, (id) => `${id},${random.pick(cities)},${random.below(500)}\n`).join(""),
    "orders.json": JSON.stringify(times(20_000 * scale, order)),
  };
  for (let index = 0; index < 2000 * scale; index++)
    files[`src/m${Math.floor(index / 50)}/f${index % 50}.ts`] = times(60, sourceLine).join("");
  files["prose.txt"] = times(30_000 * scale, () => `${times(8, () => random.pick(words)).join(" ")}\n`).join("");
  return files;
}

/** A suite of tests, and Debian's shunit2 to run it. */
export function testSuiteFiles(): Files {
  return { "suite.sh": testSuite, shunit2: readFileSync("/usr/share/shunit2/shunit2", "utf8") };
}
