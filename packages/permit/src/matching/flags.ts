import type { CommandEffect } from "@x/kernel";

/**
 * Whether a command was given a flag. A utility says exactly which it was given. For anything else the words are read
 * by GNU's conventions; where that is in doubt, `cautious` takes a word as a flag.
 */
export function hasFlag({ argv, flags }: CommandEffect, flag: string, cautious: boolean): boolean {
  if (flags) return flags.includes(flag);
  for (let index = 1; index < argv.length; index++) {
    const word = argv[index]!;
    // After an option, `--` may be that option's argument and end nothing.
    if (word === "--" && !(cautious && argv[index - 1]!.startsWith("-"))) return false;
    if (spells(word, flag)) return true;
  }
  return false;
}

function spells(word: string, flag: string): boolean {
  if (word.startsWith("--")) {
    const name = word.split("=", 1)[0]!;
    return name.length > 2 && flag.startsWith(name);
  }
  if (flag.length > 2) return word === flag;
  return /^-[A-Za-z0-9]*/.exec(word)?.[0].includes(flag[1]!) ?? false;
}

/** Whether the words after the name hold these subcommands. With `cautious`, options may come before each. */
export function hasSubcommands(argv: readonly string[], head: readonly string[], cautious: boolean): boolean {
  let index = 1;
  for (let place = 1; place < head.length; place++) {
    const subcommand = head[place]!;
    const skippable = (): boolean => argv[index]!.startsWith("-") || argv[index - 1]!.startsWith("-");
    while (cautious && index < argv.length && argv[index] !== subcommand && skippable()) index++;
    if (argv[index++] !== subcommand) return false;
  }
  return true;
}
