import type { Command, Denial, FileSystem, LimitName } from "@x/kernel";
import type { Policy, Rule } from "@x/permit";
import type { SharedSandbox } from "@x/workspace/internal";
import type { Need, TypedTool } from "./declare/tool.ts";
import type { Ecosystem } from "./ecosystems.ts";

export const sandboxLevels = ["dir", "readonly", "container"] as const;

export type SandboxLevel = (typeof sandboxLevels)[number];

/** The domains whose tools run in an image at level `container`. */
export type ContainerDomain = Ecosystem | "git";

/** All that one run of a real program may have. */
export interface ConfinementRequest {
  readonly writable: boolean;
  readonly needs: readonly Need[];
  /** If it is the proxy, the tool's own program, which it starts. */
  readonly companions: readonly string[];
}

/** The host's real programs, as `hostPrograms` gives them. */
export interface Programs {
  has(name: string): boolean;
  /** Why the engine of `docker` or `podman` cannot be used, if it cannot. */
  whyNoEngine?(name: string): string | undefined;
  confine(name: string, confinement: ConfinementRequest): Command;
}

export interface ToolboxOptions {
  /** The project's real path, at which it also appears in `fs`. */
  readonly root: string;
  /** Give it a shell's, and both see the same files and the same staged changes. */
  readonly fs: FileSystem;
  /** Without them, only the tools on nacre's own utilities are offered. */
  readonly programs?: Programs | undefined;
  /** A workspace's, whose `fileSystem` is `fs`. Programs that need no credentials and no engine then run in it. */
  readonly sandbox?: SharedSandbox | undefined;
  /** The default is those that are detected, or all if none is. */
  readonly ecosystems?: readonly Ecosystem[] | undefined;
  /** The default is `dir`. */
  readonly level?: SandboxLevel | undefined;
  /** The image for each domain, at level `container`. */
  readonly images?: Readonly<Partial<Record<ContainerDomain, string>>> | undefined;
  /** Globs for paths that no tool may touch. The default is `defaultBlocklist`. */
  readonly blocklist?: readonly string[] | undefined;
  /** Names of files, such as `.env.example`, that are excepted from the block-list. */
  readonly unblocked?: readonly string[] | undefined;
  /** Prefixes `rtk`, if it is installed, to the commands whose output it shortens. */
  readonly proxy?: boolean | undefined;
  /** The permissions that new files lack. The default is `0o022`. */
  readonly umask?: number | undefined;
  /** The default is 180 seconds. */
  readonly timeoutMs?: number | undefined;
  /** The default is 2048. */
  readonly maxOutputLines?: number | undefined;
}

export interface Toolbox {
  /** Those whose program is present, whose engine answers and whose ecosystem is wanted, and `RunChain`. */
  readonly tools: readonly TypedTool[];
  readonly ecosystems: readonly Ecosystem[];
  /** Validates a call and works out its command. Nothing runs. It rejects with a `ToolError`. */
  prepare(name: string, input: unknown): Promise<PreparedCall>;
}

export interface PreparedStep {
  readonly tool: string;
  /** The tool's own command, which is what the permit judges. */
  readonly argv: readonly string[];
  /** The start of `argv` that is the tool itself, which is what an "always" covers unless it names a match. */
  readonly prefix: readonly string[];
  /** What is started: the same, or that behind the proxy or inside a container. */
  readonly launch: readonly string[];
  readonly origin: "utility" | "program";
  readonly cwd: string;
  readonly env: Readonly<Record<string, string>>;
  readonly input: string | undefined;
  /** How it follows the step before. */
  readonly join: "pipe" | "and";
  readonly mutates: boolean;
  /** Whether all that it can do is change files of `fs`. If not, ask before it runs. */
  readonly stageable: boolean;
  readonly needs: readonly Need[];
}

export interface PreparedCall {
  /** Exactly what will run, in a shell's notation, to show to a person. No shell ever reads it. */
  readonly command: string;
  readonly steps: readonly PreparedStep[];
  readonly mutates: boolean;
  readonly stageable: boolean;
  /** It never rejects because of the command. */
  run(options?: CallOptions): Promise<CallResult>;
}

export interface CallOptions {
  /** Judges each step and its effects. The toolbox's own refusals come on top. The default allows everything. */
  readonly permit?: Policy | undefined;
  readonly signal?: AbortSignal | undefined;
  /** Hears of standard output and standard error as they are written. */
  readonly onOutput?: ((text: string) => void) | undefined;
}

export interface CallResult {
  /** Each is cut in the middle if it has more than `maxOutputLines`. */
  readonly stdout: string;
  readonly stderr: string;
  /** Present if something was cut. */
  readonly whole?: { readonly stdout: string; readonly stderr: string };
  /** 124 is the timeout, 125 another limit, 126 a refusal and 130 an abort. */
  readonly exitCode: number;
  readonly limit?: LimitName;
  readonly denials: readonly Denial[];
  /** The policy's `learnt`, with the "always" answers of this call. */
  readonly learnt: readonly Rule[];
}
