import { awkwardFiles, type Subject } from "./subjects.ts";

const boundary = "\n=== next ===\n";

const furnish = [
  ...Object.entries(awkwardFiles).map(([name, format]) => `printf '${format}' > ${name}`),
  "mkdir dir",
  "echo alpha > dir/inner",
  "ln -s plain link",
].join("; ");

const showTree = "find . -printf '%p %y %m %l\\n' | sort; find . -type f -print0 | sort -z | xargs -0r cksum";

/** One script for many command lines, since starting a sandbox costs more than they do. */
export function batchScript({ writes, unordered }: Subject, lines: readonly string[]): string {
  const steps = lines.map((line, index) =>
    [
      ...(writes || index === 0 ? [`mkdir ~/${index}; cd ~/${index}; furnish`] : []),
      `${line} > /tmp/out 2> /tmp/err; echo "status $?"`,
      `${unordered ? "sort" : "cat"} /tmp/out; echo '--- stderr'; cat /tmp/err`,
      ...(writes ? [showTree] : []),
      `printf '%s' '${boundary}'`,
    ].join("\n"),
  );
  return [`umask 022; furnish() { ${furnish}; }`, ...steps].join("\n");
}

export function splitAnswers(output: string): string[] {
  return output.split(boundary);
}
