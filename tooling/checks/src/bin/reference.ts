import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { conclude } from "../conclude.ts";
import { commandReference } from "../reference.ts";
import { toolReference } from "../tool-reference.ts";

const pages = Object.entries({
  "docs/commands.md": await commandReference(),
  "docs/toolbox-reference.md": toolReference(),
});
if (!process.argv.includes("--check")) for (const [page, text] of pages) writeFileSync(page, text);
const stale = pages.filter(([page, text]) => !existsSync(page) || readFileSync(page, "utf8") !== text);
conclude(
  "reference",
  stale.map(([page]) => `${page} is out of date: run pnpm reference`),
);
