import { type CommandFiles, defineCommand, type Shell } from "@x/shell";

const commandName = "nacre-files";

/**
 * The server's own way to the files. `shell.readFile` and `shell.writeFile` are not bound by the permit, so a link that
 * the agent has left could lead them anywhere. This works from inside a command instead.
 */
export class GatedFiles {
  #pending: ((files: CommandFiles) => Promise<void>) | undefined;
  #overheard = "";

  readonly command = defineCommand(commandName, ({ files }) => {
    const work = this.#pending;
    this.#pending = undefined;
    return work?.(files) ?? { stderr: `${commandName}: this is for the server's own use\n`, exitCode: 1 };
  });

  /** Rejects with what `work` threw, or with the permit's refusal. */
  async use<T>(shell: Shell, signal: AbortSignal, work: (files: CommandFiles) => Promise<T>): Promise<T> {
    let outcome: PromiseSettledResult<T> | undefined;
    this.#pending = async (files) => {
      [outcome] = await Promise.allSettled([work(files)]);
    };
    const { stdout, stderr, denials } = await shell.run(`/bin/${commandName}`, { signal });
    this.#pending = undefined;
    if (outcome?.status === "fulfilled" || denials.length === 0) this.#overheard += stdout + (outcome ? stderr : "");
    if (outcome?.status === "fulfilled") return outcome.value;
    throw new Error(denials.at(-1)?.message ?? (outcome?.reason as Error | undefined)?.message ?? stderr.trim());
  }

  /** What background jobs wrote meanwhile, which belongs with the next script's output. */
  takeOverheard(): string {
    const text = this.#overheard;
    this.#overheard = "";
    return text;
  }
}
