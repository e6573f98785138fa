import { parseArgs } from "node:util";
import { publishedPackages } from "../packages/published.ts";
import { pack, tarballOf } from "../packages/tarballs.ts";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { to: { type: "string", default: "tarballs" } },
});
const packages = publishedPackages(positionals);
await pack(packages, values.to);
for (const packed of packages) console.log(tarballOf(packed, values.to));
