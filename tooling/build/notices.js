// The notices of other people's code that a bundle holds.
import { appendFileSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";

const noticesPath = "dist/THIRD-PARTY-NOTICES.txt";
const rule = `${"=".repeat(120)}\n`;

/** An esbuild plugin that adds, to the current package's notices, those of whatever is left in the output. */
export const keepNotices = {
  name: "keep notices",
  setup(build) {
    build.initialOptions.metafile = true;
    build.onEnd(({ metafile }) => {
      if (!metafile) return;
      const inputs = Object.values(metafile.outputs).flatMap((output) => Object.entries(output.inputs));
      const owners = inputs.filter(([, { bytesInOutput }]) => bytesInOutput > 0).map(([path]) => ownerOf(path));
      const notices = new Set([...new Set([resolve("."), ...owners])].flatMap(noticesOf));
      if (notices.size === 0) return;
      mkdirSync("dist", { recursive: true });
      writeFileSync(noticesPath, ["", ...[...notices].sort()].join(rule));
    });
  },
};

/** Adds the notice of a library whose files are copied whole. */
export function addNotice(directory) {
  appendFileSync(noticesPath, rule + describeLibrary(directory));
}

/** The directory of the package that a file belongs to. */
function ownerOf(file) {
  const path = resolve(file);
  const library = /^.*[\\/]node_modules[\\/](@[^\\/]+[\\/])?[^\\/]+/.exec(path);
  if (library) return library[0];
  let directory = dirname(path);
  while (!existsSync(join(directory, "package.json"))) directory = dirname(directory);
  return directory;
}

/** A package of the workspace passes on the notices of what it has bundled itself. */
function noticesOf(directory) {
  if (directory.includes("node_modules")) return [describeLibrary(directory)];
  const path = join(directory, noticesPath);
  return existsSync(path) ? readFileSync(path, "utf8").split(rule).slice(1) : [];
}

function describeLibrary(directory) {
  const { name, version, license, author } = JSON.parse(readFileSync(join(directory, "package.json"), "utf8"));
  const texts = readdirSync(directory, { withFileTypes: true })
    .filter((entry) => entry.isFile() && /^(licen[cs]e|copying|notice|third.?party)/i.test(entry.name))
    .map((entry) => readFileSync(join(directory, entry.name), "utf8").replaceAll("\r\n", "\n").trim());
  if (texts.length === 0) texts.push(...licenceInReadme(directory));
  if (texts.length === 0 && !license) throw new Error(`${name} states no licence, so it cannot be bundled`);
  const body = texts.join("\n\n") || `By ${author?.name ?? author ?? "its authors"}. Its package has no licence file.`;
  return `${name} ${version}${license ? ` (${license})` : ""}\n\n${body}\n\n`;
}

function licenceInReadme(directory) {
  const path = join(directory, "README.md");
  const readme = existsSync(path) ? readFileSync(path, "utf8") : "";
  return /^Copyright .*?Permission is hereby granted.*?DEALINGS\s+IN\s+THE\s+SOFTWARE\./ms.exec(readme) ?? [];
}
