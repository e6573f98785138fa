const literalWord = /^[\p{L}\p{N}_@%+=:,./-]+$/u;

/** The words of a pattern such as `cargo test *`, or what is wrong with it. It must cover the command in question. */
export function parsePattern(pattern: string, argv: readonly string[]): { words: string[] } | { fault: string } {
  const words = pattern.trim().split(/ +/);
  if (words.pop() !== "*" || words.length === 0)
    return { fault: "a pattern is the first words of the command, then a space and one *" };
  if (!words.every((word) => literalWord.test(word)))
    return { fault: "a pattern has no quotes, no shell metacharacters and no * but the last" };
  if (!words.every((word, index) => word === argv[index])) return { fault: "the pattern does not cover this command" };
  return { words };
}
