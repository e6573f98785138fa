export interface EchoArguments {
  readonly words: readonly string[];
  readonly newline: boolean;
  readonly escapes: boolean;
}

/** Takes `-n`, `-e` and `-E` off the front. A word with any other letter is no option, and neither is `--`. */
export function splitEchoOptions(args: readonly string[], escapesByDefault: boolean): EchoArguments {
  let count = 0;
  while (count < args.length && /^-[neE]+$/.test(args[count]!)) count++;
  const letters = args.slice(0, count).join("");
  return {
    words: args.slice(count),
    newline: !letters.includes("n"),
    escapes: /e/i.test(letters) ? letters.lastIndexOf("e") > letters.lastIndexOf("E") : escapesByDefault,
  };
}
