import { createShell, type RunOptions, type Shell, type ShellOptions, strictLimits } from "@x/shell";

/** Far below the supervisor's caps, so that only work which the budget does not see can reach those. */
export const limits = {
  ...strictLimits,
  timeoutMs: 1000,
  maxSteps: 100_000,
  maxLoopIterations: 1000,
  maxStringSize: 1 << 20,
  maxArrayElements: 100_000,
  maxOutputBytes: 1 << 20,
  maxMemoryBytes: 32 << 20,
  maxFileSystemBytes: 8 << 20,
};

/** The kernel prints the message of an error that a command lets slip, so these are V8's own phrases. */
const engineError = new RegExp(
  [
    "(Type|Range|Reference|Syntax)Error|\\[object \\w+\\]|Cannot (read|set) propert|Cannot (destructure|convert|mix)",
    "is not (a function|iterable|a constructor)|before initialization|Invalid (code point|count value|time value)",
    "Invalid regular expression: /|outside the bounds|[Oo]ffset is out of bounds|cannot be converted to a BigInt",
    "BigInt (size|too)|\\(\\) (digits |radix )?argument must be|URI malformed|Reduce of empty|'in' operator",
  ].join("|"),
);

/** Lends a new shell, which has files in memory, no network and no real programs. */
export async function withShell<T>(options: ShellOptions, use: (shell: Shell) => Promise<T>): Promise<T> {
  const shell = createShell({ limits, ...options });
  try {
    return await use(shell);
  } finally {
    shell.dispose();
  }
}

export async function runChecked(shell: Shell, script: string, options?: RunOptions): Promise<void> {
  const { stderr } = await shell.run(script, options);
  const match = engineError.exec(stderr);
  if (match) throw new Error(`stderr has: ${stderr.slice(match.index).split("\n", 1)[0]}`);
}

/** Runs a script that makes seeds. */
export async function prepare(shell: Shell, script: string): Promise<void> {
  const { exitCode, stderr } = await shell.run(`set -e\n${script}`);
  if (exitCode !== 0) throw new Error(`could not make the seeds: ${stderr}`);
}
