import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { MemoryFileSystem } from "@x/fs";
import { createToolbox, describeTools, type ToolDescription } from "@x/toolbox";
import type { Use } from "./compare.ts";

/** The flags that one tool gives to one command. */
export interface Usage {
  readonly tool: string;
  readonly command: readonly string[];
  readonly uses: readonly Use[];
}

/** Git's `-h` leaves most options out, so the toolbox's tests run each of them instead, as they do our own utilities'. */
export function declaredUsages(): Usage[] {
  return describeTools()
    .filter(({ domain }) => domain !== "system" && domain !== "git")
    .flatMap(usagesOf);
}

function usagesOf({ name: tool, runs, parameters }: ToolDescription): Usage[] {
  const words = runs[0] === "npx" ? runs.slice(runs.indexOf("--") + 1) : runs;
  const command = words.slice(0, words.findLastIndex((word) => !word.startsWith("-")) + 1);
  const declared = (leading: boolean): Use[] =>
    parameters
      .filter((parameter) => parameter.leading === leading)
      .flatMap(({ flag, kind, choices }) => (flag ? { flag, takesValue: kind !== "switch", choices } : []));
  return [
    { tool, command, uses: [...words.slice(command.length).map(useOf), ...declared(false)] },
    ...(declared(true).length > 0 ? [{ tool, command: command.slice(0, -1), uses: declared(true) }] : []),
  ];
}

function useOf(word: string): Use {
  return { flag: word.split("=", 1)[0]!, takesValue: word.includes("=") };
}

/** What the sandbox level `container` gives to an engine. */
export async function containerUsages(engine: string): Promise<Usage[]> {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "nacre-flags-")));
  try {
    const fs = new MemoryFileSystem({ [`${root}/file`]: "" });
    const programs = {
      has: (name: string) => name === engine,
      confine: (name: string) => ({
        name,
        run(): never {
          throw new Error("nothing is run here");
        },
      }),
    };
    const { steps } = await createToolbox({ root, fs, programs, level: "container" }).prepare("Python", {});
    const { launch } = steps[0]!;
    const options = launch.slice(launch.indexOf("run")).filter((word) => word.startsWith("-"));
    const tool = "the container level";
    return [
      { tool, command: [engine], uses: launch.slice(1, launch.indexOf("run")).map(useOf) },
      { tool, command: [engine, "run"], uses: options.map(useOf) },
      { tool, command: [engine, "rm"], uses: [useOf("--force")] },
    ];
  } finally {
    rmSync(root, { recursive: true });
  }
}
