import { parseArgs } from "node:util";
import { extractApi } from "../api-report.ts";
import { checkChangeset } from "../changesets.ts";
import { conclude } from "../conclude.ts";
import { listPackages } from "../workspace.ts";

const { values, positionals } = parseArgs({ allowPositionals: true, options: { check: { type: "boolean" } } });
const root = process.cwd();
const faults = listPackages(root, ["packages"])
  .filter(({ directory }) => positionals.length === 0 || positionals.includes(directory))
  .flatMap((owner) => [
    ...extractApi(root, owner, !values.check),
    ...(values.check ? checkChangeset(root, owner) : []),
  ]);
conclude("API reports", faults);
