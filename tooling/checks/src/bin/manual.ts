import { readFileSync } from "node:fs";
import { conclude } from "../conclude.ts";
import { brokenLinks, readPages, samplesOf, unpinnedPnpm } from "../manual.ts";
import { checkSamples } from "../samples.ts";

const root = process.cwd();
const wanted = process.argv.slice(2);
const pages = readPages(root).filter(({ path }) => wanted.length === 0 || wanted.includes(path));
const samples = pages.flatMap(samplesOf);
const { packageManager } = JSON.parse(readFileSync("package.json", "utf8"));
const faults = pages.flatMap((page) => [...brokenLinks(root, page), ...unpinnedPnpm(packageManager, page)]);
if (samples.length > 0) faults.push(...checkSamples(root, samples));
conclude(`${pages.length} pages with ${samples.length} samples`, faults);
