/** One run of Python, as the sandboxed process is told of it. */
export interface Job {
  readonly name: string;
  /** For `stdin`, the text is `sys.argv[0]`. */
  readonly entry: { readonly kind: "code" | "module" | "file" | "stdin"; readonly text: string };
  readonly args: readonly string[];
  readonly unbuffered: boolean;
  readonly isolated: boolean;
  readonly warnings: readonly string[];
  readonly env: readonly (readonly [string, string])[];
  readonly cwd: string;
  readonly pid: number;
}
