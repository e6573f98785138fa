import { defineUtility, expandEscapes, splitEchoOptions } from "@x/utility";

export const echo = defineUtility({
  name: "echo",
  summary: "print the arguments, with spaces between them",
  usage: "[-neE]... [STRING]...",
  options: {},
  notes: `-n leaves out the final newline. -e turns on these escapes, and -E, the default, turns them off:
\\\\ \\a \\b \\e \\f \\n \\r \\t \\v, \\0NNN (octal), \\xHH (hexadecimal) and \\c (print nothing more).`,
  rawArguments: true,
  *run(process, _options, args) {
    const posix = process.env.has("POSIXLY_CORRECT");
    const { words, newline, escapes } =
      posix && args[0] !== "-n" ? { words: args, newline: true, escapes: true } : splitEchoOptions(args, false);
    const line = words.join(" ");
    const { text, stopped } = escapes || posix ? expandEscapes(line, "gnu-echo") : { text: line, stopped: false };
    yield* process.stdout.write(newline && !stopped ? `${text}\n` : text);
    return 0;
  },
});
