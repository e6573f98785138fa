import { doubtWord } from "../options.ts";
import type { Describer, Scene } from "../scene.ts";
import { anyWord, known, mayStartWith, textOf, type Value } from "../values.ts";

const bare =
  /^([(),!]|-(a|and|o|or|not|depth|empty|executable|false|ls|mount|print0?|prune|quit|readable|true|writable|xdev))$/;
const valued =
  /^-(i?(name|path|regex|wholename|lname)|regextype|x?type|m(ax|in)depth|size|perm|user|group|links|[acm](min|time)|newer(mt)?|printf)$/;

export const find: Describer = (args, scene) => {
  const rest = [...args];
  while (/^-[HP]$/.test(textOf(rest[0]) ?? "")) rest.shift();
  const isStart = (word: Value): boolean => ![..."-(!"].some((start) => mayStartWith(word, start));
  const starts = rest.splice(
    0,
    [...rest, known("-")].findIndex((word) => !isStart(word)),
  );
  if (starts.length === 0) starts.push(known("."));
  for (const start of starts) scene.lists(start);

  for (let word = rest.shift(); word; word = rest.shift()) {
    const name = textOf(word) ?? "";
    if (bare.test(name)) continue;
    if (name === "-delete") for (const start of starts) scene.writes(start, true);
    else if (/^-(exec|ok)(dir)?$/.test(name)) execute(name, rest, scene);
    else if (/^-f(print[0f]?|ls)$/.test(name) && rest[0])
      scene.printsTo(rest.splice(0, name === "-fprintf" ? 2 : 1)[0]!);
    else if (!valued.test(name)) doubtWord(word, scene);
    else if (rest[0]?.isMany) doubtWord(rest.shift()!, scene);
    else rest.shift();
  }
};

/** Takes the command from the start of `rest`. A word that is not known might end it early. */
function execute(action: string, rest: Value[], scene: Scene): void {
  const ends = (word: Value, index: number): boolean =>
    textOf(word) === ";" || (textOf(word) === "+" && textOf(rest[index - 1]) === "{}");
  const words = rest.splice(0, [...rest, known(";")].findIndex(ends));
  const isMany = textOf(rest.shift()) === "+";
  for (const word of words) if (textOf(word) === undefined) doubtWord(word, scene);
  // A path that was found starts as a starting point does, so it is no option.
  const found = ({ written, prefix }: Value): Value => ({
    ...anyWord(written, prefix.slice(0, prefix.indexOf("{}")) || "./"),
    isMany,
  });
  const argv = words.map((word) => (word.prefix.includes("{}") ? found(word) : word));
  (action.endsWith("dir") ? scene.within(anyWord("{}")) : scene).runs(argv, "perhaps");
}
