import { resolve } from "node:path";
import { type Agent, type AgentStarter, answers, type Settings, startBash, startNacre } from "./agents.ts";
import type { Scenario, Step } from "./format.ts";
import type { World } from "./world.ts";

const longestReport = 4000;

/** Throws at the first step that fails. A scenario with `same` steps is first played in a twin world, on real bash. */
export async function play({ steps }: Scenario, createWorld: () => World): Promise<void> {
  const compares = steps.some(({ verb }) => verb === "same");
  const expected = compares ? await new Performance(createWorld()).run(steps) : [];
  await new Performance(createWorld(), expected).run(steps);
}

class Performance {
  readonly #world: World;
  /** What real bash printed for the `same` steps. Without it, this is the performance on real bash. */
  readonly #expected: readonly string[] | undefined;
  readonly #startAgent: AgentStarter;
  readonly #settings: Settings = { flags: "", answer: "yes" };
  readonly #printed: string[] = [];
  #agent: Agent | undefined;
  #started: Promise<string> | undefined;
  #last = "";

  constructor(world: World, expected?: readonly string[]) {
    this.#world = world;
    this.#expected = expected;
    this.#startAgent = expected ? startNacre : startBash;
  }

  /** Gives what each `same` step printed. */
  async run(steps: readonly Step[]): Promise<readonly string[]> {
    await this.#world.open();
    for (const { verb, text } of steps) {
      try {
        this.#last = (await this.#take({ verb, text: this.#world.fill(text) })) ?? this.#last;
      } catch (error) {
        const problem = (error as Error).message.slice(0, longestReport);
        throw new Error(`${this.#expected ? "" : "in real bash, "}${verb}: ${text}\n${problem}`);
      }
    }
    return this.#printed;
  }

  /** Gives the step's output, if it is of a kind that has any. */
  async #take({ verb, text }: Step): Promise<string | undefined> {
    switch (verb) {
      case "person":
        return this.#world.person(text);
      case "agent":
        return (await this.#connect()).bash(text);
      case "tool": {
        const [, name = "", input] = /^(\S+) ?(.*)$/s.exec(text) ?? [];
        return (await this.#connect()).tool(name, JSON.parse(input || "{}"));
      }
      case "same":
        return this.#compare(text);
      case "finish":
        if (!this.#started) throw new Error("no call was started");
        return this.#started;
      case "start":
        this.#started = (await this.#connect()).bash(text);
        // It may be cut short on purpose. If not, `finish` throws.
        this.#started.catch(() => {});
        break;
      case "restart":
        await this.#agent?.kill();
        this.#agent = undefined;
        break;
      case "want":
      case "not":
        if (this.#expected && new RegExp(text, "m").test(this.#last) !== (verb === "want"))
          throw new Error(`${verb === "want" ? "no" : "a"} match in:\n${this.#last}`);
        break;
      case "flags":
        this.#settings.flags = text;
        break;
      case "in":
        this.#world.cwd = resolve(this.#world.cwd, text);
        break;
      case "answer":
        this.#settings.answer = parseAnswer(text);
    }
    return undefined;
  }

  async #connect(): Promise<Agent> {
    this.#agent ??= await this.#startAgent(this.#world, this.#settings);
    return this.#agent;
  }

  /** The marks set the script's stdout and status apart from whatever else a result says. */
  async #compare(script: string): Promise<string> {
    const result = await (await this.#connect()).bash(`echo @@from; { ${script}\n} 2>/dev/null; echo "@@status $?"`);
    if (result.startsWith("QUESTION")) throw new Error(`it raised a question:\n${result}`);
    const output = (/^@@from\n(.*@@status \d+)/ms.exec(result)?.[1] ?? result).replaceAll(this.#world.top, "{top}");
    const wanted = this.#expected?.[this.#printed.length] ?? output;
    if (output !== wanted) throw new Error(`real bash printed:\n${wanted}\nnacre printed:\n${result}`);
    this.#printed.push(output);
    return result;
  }
}

function parseAnswer(text: string): Settings["answer"] {
  const answer = answers.find((candidate) => candidate === text);
  if (!answer) throw new Error(`an answer is one of ${answers.join(", ")}`);
  return answer;
}
