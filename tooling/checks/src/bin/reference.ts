import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { conclude } from "../conclude.ts";
import { commandReference } from "../reference.ts";

const page = "docs/commands.md";
const text = await commandReference();
if (!process.argv.includes("--check")) writeFileSync(page, text);
const isCurrent = existsSync(page) && readFileSync(page, "utf8") === text;
conclude("command reference", isCurrent ? [] : [`${page} is out of date: run pnpm reference`]);
