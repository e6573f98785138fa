import { checkMemoryBytes } from "@x/bridge";
import type { SandboxOptions } from "@x/host-node";
import type { LazyCommand } from "@x/kernel";

export interface PythonOptions extends SandboxOptions {
  /** The most memory that one interpreter may have; 384 MiB unless set. */
  readonly memoryBytes?: number | undefined;
  /**
   * `"auto"` needs the OS sandbox. With `"none"`, only Node's permission model confines Python, and that is no defence
   * against a hostile script.
   */
  readonly sandbox?: "auto" | "none" | undefined;
  /** What scripts can import: paths of wheels, and of directories such as `pip install --target` makes. */
  readonly packages?: readonly string[] | undefined;
}

/** `python3` and `python`, loaded on first use. */
export function pythonCommands(options: PythonOptions = {}): LazyCommand[] {
  const memoryBytes = checkMemoryBytes(options.memoryBytes ?? 384 * 2 ** 20, 64);
  if (![undefined, "auto", "none"].includes(options.sandbox)) throw new TypeError('sandbox: expected "auto" or "none"');
  if (!(Array.isArray(options.packages ?? []) && (options.packages ?? []).every((path) => typeof path === "string")))
    throw new TypeError("packages: expected a list of paths");
  return ["python3", "python"].map((name) => ({
    name,
    summary: "run Python",
    load: async () => (await import("./command.ts")).definePython(name, { ...options, memoryBytes }),
  }));
}
