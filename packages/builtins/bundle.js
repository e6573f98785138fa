// Writes the browser's `@x/builtins/all`. These utilities would add 35 KB to a page's download, so there they are lazy.
import { readFileSync, writeFileSync } from "node:fs";

const table = await import("./dist/index.js");
const postponed = "chmod cp cut env find ln mv rmdir seq sort touch tr xargs".split(" ");

const rows = readFileSync("dist/index.js", "utf8").replace(
  new RegExp(`^export \\{ (${postponed.join("|")}) \\} from (.+);$`, "gm"),
  (_, name, file) =>
    `export const ${name} = lazy("${name}", ${JSON.stringify(table[name].summary)}, () => import(${file}));`,
);
writeFileSync("dist/index.browser.js", rows);
writeFileSync("dist/all.browser.js", readFileSync("dist/all.js", "utf8").replace("./index.js", "./index.browser.js"));
