import { type Options, readStrictly } from "../options.ts";
import type { Describer, Describers } from "../scene.ts";
import { anyWord, known, restOf, textOf, type Value } from "../values.ts";

/** For a command that runs its operands, but for the first `skipped`. */
function wrapper(options: Options, skipped = 0): Describer {
  return (args, scene) => {
    const { operands, stranger } = readStrictly(options, args, scene, true);
    if (operands.slice(0, skipped).some(({ isMany }) => isMany)) scene.doubts("its command is made at run time");
    else if (!stranger) scene.runs(operands.slice(skipped));
  };
}

const env: Describer = (args, scene) => {
  const { operands, stranger, given, valuesOf } = readStrictly(
    "-i -Cu= --chdir= --unset= --ignore-environment",
    args,
    scene,
    true,
  );
  const isAssignment = ({ prefix, isMany }: Value): boolean => prefix.includes("=") && !isMany;
  const start = [...operands, known("")].findIndex((word) => !isAssignment(word));
  for (const word of operands.slice(0, start)) {
    const name = word.prefix.split("=", 1)[0]!;
    scene.exports(name, restOf(word, name.length + 1));
  }
  if (start === operands.length) scene.cautions("it shows the environment");
  if (given.length > 0) scene.cautions("it changes a command's surroundings");
  const directory = valuesOf("-C", "--chdir").at(-1);
  if (!stranger) (directory ? scene.within(directory) : scene).runs(operands.slice(start));
};

const xargs: Describer = (args, scene) => {
  const options = `-0rtx -dEILnPs= -a< --arg-file< --delimiter= --max-args= --max-procs= --no-run-if-empty --null`;
  const { operands, stranger, has, valuesOf } = readStrictly(options, args, scene, true);
  const markers = valuesOf("-I").map(textOf);
  const marker = markers.at(-1);
  if (markers.some((one) => !one)) scene.doubts("what it replaces is not known");
  if (stranger || markers.some((one) => !one)) return;
  const replaced = (word: Value): Value => {
    const text = textOf(word);
    if (marker === undefined || text?.includes(marker) === false) return word;
    return { ...anyWord(word.written, text?.slice(0, text.indexOf(marker))), isMany: word.isMany };
  };
  const appends = marker === undefined || has("-n", "-L", "--max-args");
  const input = appends ? [{ ...anyWord("its input"), isMany: true }] : [];
  scene.runs([...(operands.length > 0 ? operands : [known("echo")]).map(replaced), ...input], "perhaps");
};

const bash: Describer = (args, scene) => {
  const { operands, stranger, has } = readStrictly("-celuvx --noprofile --norc", args, scene, true);
  const text = textOf(operands[0]);
  if (has("-l", "-x")) scene.cautions("it runs the person's own start-up code");
  if (stranger) return;
  if (operands.length === 0) scene.interprets(undefined);
  else if (has("-c") && text !== undefined && !/^[-+]/.test(text)) scene.interprets(text);
  else scene.doubts("its script is not in sight");
};

export const wrappers: Describers = {
  bash,
  env,
  xargs,
  nice: wrapper("-n= --adjustment="),
  stdbuf: wrapper("-eio="),
  time: wrapper("-pv -f= -o>"),
  timeout: wrapper("-v -ks= --foreground --kill-after= --preserve-status --signal=", 1),
  nohup(args, scene) {
    scene.cautions("it may write nohup.out");
    wrapper("")(args, scene);
  },
  sh(args, scene) {
    scene.cautions("sh may read a script otherwise than bash does");
    bash(args, scene);
  },
};
