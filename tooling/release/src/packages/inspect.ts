import { readFileSync } from "node:fs";
import type { Package } from "@x/checks/workspace";
import { type Message, publint } from "publint";
import { formatMessage } from "publint/utils";
import { execute } from "../execute.ts";

const root = JSON.parse(readFileSync("package.json", "utf8"));

/** publint tells a file's format by a regular expression, and the program's translator has a module's text in a string. */
function isAboutTranslator(message: Message): boolean {
  return (
    message.code === "FILE_INVALID_FORMAT" && /^\/dist\/translate-\w+\.js$/.test(message.args.actualFilePath ?? "")
  );
}

/** What is wrong with a package's tarball. */
export async function inspect({ directory, manifest }: Package, tarball: string): Promise<string[]> {
  const { messages, pkg } = await publint({
    pack: { tarball: new Uint8Array(readFileSync(tarball)).buffer },
    level: "warning",
  });
  const files = (await execute(["tar", "-tzf", tarball])).split("\n").map((path) => path.replace("package/", ""));
  const untyped = Object.entries(manifest.exports ?? {}).filter(
    ([path, target]) => !path.endsWith(".json") && !Object(target).types,
  );
  const findings = messages.filter((message) => !isAboutTranslator(message));
  const faults = [
    ...findings.map((message) => formatMessage(message, pkg, { color: false }) ?? message.code),
    ...["LICENSE", "README.md"].filter((name) => !files.includes(name)).map((name) => `has no ${name}`),
    ...files.filter((path) => /\.(test\.[jt]s|cases)$/.test(path)).map((path) => `ships the test ${path}`),
    ...untyped.map(([path]) => `exports ${path} without types`),
    !pkg.description && "has no description",
    !pkg.exports && !pkg.bin && "has neither exports nor bin",
    pkg.exports && pkg.sideEffects === undefined && "does not state sideEffects",
    pkg.license !== root.license && `its license is not ${root.license}`,
    pkg.engines?.node !== root.engines.node && `its engines.node is not ${root.engines.node}`,
    /"(workspace|catalog):/.test(JSON.stringify(pkg)) && "has a range that only pnpm understands",
  ];
  return faults.flatMap((fault) => (fault ? `${directory}: ${fault}` : []));
}
