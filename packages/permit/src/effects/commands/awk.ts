import { readStrictly } from "../options.ts";
import type { Describer } from "../scene.ts";
import { known, textOf } from "../values.ts";

const string = /"(?:\\.|[^"\\\n])*"/y;
/** Awks differ on whether a slash in brackets ends it, so brackets hold none here. */
const regex = /\/(?:\\.|\[\^?(?:\[:[a-z]+:\]|\\[^/\n]|[^[\]/\\\n])+\]|[^[/\\\n])+\//y;
const comment = /#.*/y;
const beforeRegex = /(^|[(,~!{};&|\n])$/;
const beforeDivision = /(\]|(?<![\w.])(\d+|NF|NR|FNR|(?!(case|do|else|exit|in|length|printf?|return)\b)[a-z_]\w*))$/;

export const awk: Describer = (args, scene) => {
  const [program, ...operands] = readStrictly("-Fv=", args, scene, true).operands;
  const text = textOf(program);
  const code = text === undefined ? undefined : codeOf(text);
  if (text === undefined) scene.doubts("its program is made at run time");
  else if (/system|getline|extension|@|ARG[CV]|SYMTAB|\\\n/.test(code ?? text))
    scene.doubts("its program can run commands or open files");
  else if ((code === undefined ? /print.*[>|]/s : /print[^;}]*(>|(?<!\|)\|(?!\|))/).test(code ?? text)) {
    scene.doubts("its program may redirect what it prints");
    for (const [, file] of text.matchAll(/print[^;}"]*>\s*"([^"\\]+)"\s*(?=[;}\n])/g)) scene.printsTo(known(file!));
  }
  if (text === undefined || /ENVIRON|PROCINFO/.test(text)) scene.cautions("it may show the environment");
  for (const operand of operands) if (!/^[a-z_]\w*=/i.test(operand.prefix) || operand.isMany) scene.reads(operand);
};

/** The program with its strings, regular expressions and comments emptied, or nothing if a slash could be either thing. */
function codeOf(program: string): string | undefined {
  let code = "";
  for (let place = 0; place < program.length; ) {
    const next = program[place]!;
    const before = next === "/" ? code.replace(/[ \t]+$/, "").slice(-16) : "";
    const isDivision = next === "/" && beforeDivision.test(before) && program[place + 1] !== "=";
    if (next === "/" && !isDivision && !beforeRegex.test(before)) return undefined;
    const token = next === '"' ? string : next === "#" ? comment : next === "/" && !isDivision ? regex : undefined;
    if (token) token.lastIndex = place;
    if (token && !token.test(program)) return undefined;
    code += !token ? next : token === comment ? "" : '""';
    place = token?.lastIndex ?? place + 1;
  }
  return code;
}
