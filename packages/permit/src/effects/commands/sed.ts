import { readStrictly } from "../options.ts";
import type { Describer, Scene } from "../scene.ts";
import { known, textOf } from "../values.ts";

const options = `-Enrsuz -e= -i? --expression= --in-place? --null-data --posix --quiet --regexp-extended --sandbox --separate
  --silent`;

/** In brackets a delimiter ends nothing, and a backslash is an ordinary character. */
const bracket = String.raw`\[(?:\^|(?!\^))(?:\]|(?!\]))(?:\[:[a-z]+:\]|\[(?![:.=])|[^[\]\n])*\]`;
const regexUpTo = (end: string): string => String.raw`(?:(?!${end})(?:${bracket}|\\[^\n]|[^[\\\n]))*${end}`;
const textUpTo = (end: string): string => String.raw`(?:(?!${end})(?:\\[^\n]|[^\\\n]))*${end}`;
const address = String.raw`(?:\d+(?:~\d+)?|\$|/${regexUpTo("/")}[IM]*)`;
const delimiter = "([/|#,:@!%=_~])";
const endOfCommand = String.raw`[ \t]*(?=[;}\n]|$)`;
const fileName = String.raw`[ \t]*(?<file>[^\n]+)`;

const addresses = String.raw`[\s;]*(?:${address}(?:[ \t]*,[ \t]*(?:${address}|[+~]\d+))?)?[ \t]*(?:![ \t]*)?`;
const substitution = `s${delimiter}${regexUpTo("\\1")}${textUpTo("\\1")}[gpiImM\\d]*`;

/** The commands that are understood. A script is doubted from the first thing that is none of them. */
const commands: readonly (readonly [source: string, access?: "reads" | "printsTo"])[] = [
  [`(?:[=dDFgGhHnNpPxz}]|[lqQ] *\\d*|[:btT] *\\w*)${endOfCommand}`],
  [String.raw`\{|#[^\n]*|$`],
  [String.raw`[aic]\\?[^\\\n]+(?=\n|$)`],
  [`${substitution}${endOfCommand}`],
  [`y${delimiter}${textUpTo("\\1")}${textUpTo("\\1")}${endOfCommand}`],
  [`(?:${substitution}w|[wW])${fileName}`, "printsTo"],
  [`[rR]${fileName}`, "reads"],
];

export const sed: Describer = (args, scene) => {
  const { operands, has, valuesOf, isPermuted } = readStrictly(options, args, scene);
  const pieces = valuesOf("-e", "--expression");
  if (isPermuted && pieces.length > 0) scene.cautions("a file before -e may be taken for the script");
  const script = (pieces.length > 0 ? pieces : operands.slice(0, 1)).map(textOf);
  if (script.includes(undefined)) scene.doubts("its script is made at run time");
  else readScript(script.join("\n"), scene);
  for (const file of operands.slice(pieces.length > 0 ? 0 : 1)) {
    scene.reads(file);
    if (has("-i", "--in-place")) scene.writes(file);
  }
};

function readScript(script: string, scene: Scene): void {
  const start = new RegExp(addresses, "y");
  const patterns = commands.map(([source, access]) => ({ pattern: new RegExp(source, "y"), access }));
  for (let place = 0; place < script.length; ) {
    start.lastIndex = place;
    start.test(script);
    const command = patterns.find(({ pattern }) => Object.assign(pattern, { lastIndex: start.lastIndex }).test(script));
    if (!command) {
      scene.doubts(`what ${script.slice(place).trim().split("\n", 1)[0]} does in its script is not declared`);
      return;
    }
    const { pattern, access } = command;
    place = pattern.lastIndex;
    pattern.lastIndex = start.lastIndex;
    if (access) scene[access](known(pattern.exec(script)!.groups!.file!));
  }
}
