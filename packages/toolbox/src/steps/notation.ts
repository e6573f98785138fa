import type { PreparedStep } from "../options.ts";

const joints = { pipe: " | ", and: " && " };

/** What will run, in a shell's notation, for a person to read. */
export function describeSteps(steps: readonly PreparedStep[], root: string): string {
  return steps.map((step, index) => (index === 0 ? "" : joints[step.join]) + describeStep(step, root)).join("");
}

export function describeStep({ launch, env, cwd, input }: PreparedStep, root: string): string {
  const assignments = Object.entries(env).map(([name, value]) => `${name}=${quote(value)}`);
  const command = [...assignments, ...launch.map(quote)].join(" ");
  const fed = input === undefined ? command : `printf %s ${quote(input)} | ${command}`;
  return cwd === root ? fed : `(cd ${quote(cwd)} && ${fed})`;
}

/** A word as a shell would need it written, with whatever could mislead the eye as an escape. */
function quote(word: string): string {
  if (/^[\p{L}\p{N}_@%+=:,./-]+$/u.test(word)) return word;
  if (!/[\p{C}\p{Zl}\p{Zp}]/u.test(word)) return `'${word.replaceAll("'", "'\\''")}'`;
  return `$'${word.replace(/[\p{C}\p{Zl}\p{Zp}'\\]/gu, escapeCharacter)}'`;
}

function escapeCharacter(character: string): string {
  if (character === "\n") return "\\n";
  if (character === "\t") return "\\t";
  if (character === "'" || character === "\\") return `\\${character}`;
  const digits = character.codePointAt(0)!.toString(16);
  return digits.length > 4 ? `\\U${digits.padStart(8, "0")}` : `\\u${digits.padStart(4, "0")}`;
}
