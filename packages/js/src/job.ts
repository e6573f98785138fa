/** One run of a script, as the worker is told of it. */
export interface Job {
  /** Code from the command line or standard input, or else the file to run. */
  readonly entry: { readonly code: string; readonly name: string } | { readonly file: string };
  readonly module: boolean;
  readonly typescript: boolean;
  /** Whether to print the value of the code. */
  readonly print: boolean;
  /** Whether `require` and the built-in modules are globals, as they are for Node's `-e`. */
  readonly conveniences: boolean;
  readonly checkOnly: boolean;
  readonly preload: readonly string[];
  readonly bootstrap: string | undefined;
  readonly hasTools: boolean;
  readonly args: readonly string[];
  readonly env: readonly (readonly [string, string])[];
  readonly cwd: string;
  readonly pid: number;
  readonly memoryBytes: number;
}

/** The version of Node whose interfaces the library follows. */
export const nodeVersion = "20.19.0";
