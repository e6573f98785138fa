// Writes the browser's `@x/builtins/all`, from the table in index.ts.
import { readFileSync, writeFileSync } from "node:fs";

const table = await import("./dist/index.js");

/** These would add 35 KB to a page's first download, so there they are lazy. */
const postponed = "chmod cp cut env find ln mv rmdir seq sort touch tr xargs".split(" ");

/**
 * A bundler makes a chunk of each piece that a lazy utility shares with the rest. If each reaches the whole table, the
 * first download is 15 files fewer and 4 KB smaller.
 */
function besideTable(file) {
  const wrapper = file.replace(/\.js$/, ".browser.js");
  const up = "../".repeat(file.split("/").length - 2);
  writeFileSync(
    `dist/${wrapper}`,
    `export * from "${up}${file.slice(2)}";\nexport { cat } from "${up}index.browser.js";\n`,
  );
  return wrapper;
}

const rows = readFileSync("dist/index.js", "utf8")
  .replace(
    new RegExp(`^export \\{ (${postponed.join("|")}) \\} from (.+);$`, "gm"),
    (_, name, file) =>
      `export const ${name} = lazy("${name}", ${JSON.stringify(table[name].summary)}, () => import(${file}));`,
  )
  .replace(/import\("(.+?)"\)/g, (_, file) => `import("${besideTable(file)}")`);
writeFileSync("dist/index.browser.js", rows);
writeFileSync("dist/all.browser.js", readFileSync("dist/all.js", "utf8").replace("./index.js", "./index.browser.js"));
