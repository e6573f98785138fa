import { doubtWord, readStrictly } from "../options.ts";
import type { Describer, Describers } from "../scene.ts";
import { anyWord, mayBeOption, mayStartWith, restOf, textOf, type Value } from "../values.ts";
import { harmless } from "./readers.ts";

/** `-v` evaluates a subscript in the word after it, and a subscript can hold a command. */
const test: Describer = (args, scene) => {
  const isComparison = args.length === 3 && /^(=|==|!=|-(eq|ne|lt|le|gt|ge))$/.test(textOf(args[1]) ?? "");
  const mayAsk = (word: Value, index: number): boolean =>
    mayStartWith(word, "-v") && (word.isMany || (!isComparison && index < args.length - 1));
  const word = args.find(mayAsk) ?? (isComparison ? args.find(({ isMany }) => isMany) : undefined);
  if (word) scene.doubts(`${word.written} may be -v, which evaluates a subscript`);
};

/** `-v` and `%n` assign to a variable. */
const printf: Describer = (args, scene) => {
  const [format] = textOf(args[0]) === "--" ? args.slice(1) : args;
  const isPlain = (text: string): boolean => !/%[^a-zA-Z%]*[hjlLtz]*n/.test(text.replaceAll("%%", ""));
  if (format && ((format === args[0] && mayBeOption(format)) || format.isMany || !format.choices?.every(isPlain)))
    scene.doubts("it may assign to a variable");
};

/** The variable outlasts the call, and its attributes decide how later values are read. */
const declare: Describer = (args, scene) => {
  scene.cautions("it changes or shows the shell's variables");
  for (const word of args) {
    const [, name, equals] = /^([a-z_]\w*)(=|$)/i.exec(word.prefix) ?? [];
    if (name === undefined || word.isMany || (!equals && textOf(word) === undefined)) doubtWord(word, scene);
    else scene.assigns(name, equals ? restOf(word, name.length + 1) : undefined);
  }
};

const leave: Describer = (args, scene) => {
  if (!/^\d{0,3}$/.test(args.map((word) => `${textOf(word)}`).join(" "))) scene.cautions("it may abandon a line");
};

const lasting: Describer = (_, scene) => scene.cautions("it changes the shell for later commands");

export const builtins: Describers = {
  ...Object.fromEntries([":", "echo", "false", "pwd", "true", "type"].map((name) => [name, harmless])),
  ...Object.fromEntries(["break", "continue", "exit", "return"].map((name) => [name, leave])),
  ...Object.fromEntries(["declare", "export", "local", "readonly", "typeset", "unset"].map((name) => [name, declare])),
  shift: lasting,
  umask: lasting,
  printf,
  test,
  "[": (args, scene) => test(textOf(args.at(-1)) === "]" ? args.slice(0, -1) : args, scene),

  cd(args, scene) {
    const [directory = anyWord("the home directory"), ...others] = args;
    scene.enters(others.length > 0 || mayStartWith(directory, "-") ? anyWord(directory.written) : directory);
  },

  read(args, scene) {
    const { operands } = readStrictly("-r -d=", args, scene, true);
    for (const word of operands) {
      const name = textOf(word) ?? "";
      if (/^[a-z_]\w*$/i.test(name)) scene.assigns(name);
      else doubtWord(word, scene);
    }
  },

  set(args, scene) {
    const text = args.map((word) => `${textOf(word)} `).join("");
    if (!/^([-+][eu]+ |[-+][eu]*o (pipefail|errexit|nounset) )+$/.test(text))
      scene.doubts("it may change how later commands are read");
  },

  wait: (args, scene) => void readStrictly("", args, scene),

  command(args, scene) {
    const { operands, stranger, has } = readStrictly("-pvV", args, scene, true);
    if (!stranger && !has("-v", "-V")) scene.runs(operands, "here");
  },

  builtin(args, scene) {
    scene.cautions("it fails for what is no builtin");
    scene.runs(args, "here");
  },

  exec(args, scene) {
    lasting(args, scene);
    const { operands, stranger } = readStrictly("", args, scene, true);
    if (!stranger) scene.runs(operands);
  },

  eval(args, scene) {
    const texts = args.map(textOf);
    scene.cautions("it runs text as code");
    if (texts.includes(undefined)) scene.doubts("its code is made at run time");
    else scene.interprets(texts.join(" "), "here");
  },
};
