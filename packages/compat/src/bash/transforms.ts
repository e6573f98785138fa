import { collectCommands, type Transform, teeOutput, transform } from "@x/parser";
import { z } from "@x/schema";
import { check, refused } from "../check.ts";

/** One of nacre's transforms, whose metadata has just-bash's names. */
export interface TransformPlugin<Metadata extends object = object> {
  readonly name: string;
  readonly step: Transform<string, Metadata>;
}

export interface BashTransformResult<Metadata extends object = Record<string, unknown>> {
  script: string;
  metadata: Metadata;
}

export interface CommandCollectorMetadata {
  commands: string[];
}

export class CommandCollectorPlugin implements TransformPlugin<CommandCollectorMetadata> {
  readonly name = "command-collector";
  readonly step: Transform<string, CommandCollectorMetadata> = reshaped(collectCommands(), (commands) => ({
    commands,
  }));
}

export interface TeeFileInfo {
  commandIndex: number;
  commandName: string;
  stdoutFile: string;
}

export interface TeePluginMetadata {
  teeFiles: TeeFileInfo[];
}

export interface TeePluginOptions {
  outputDir: string;
}

export class TeePlugin implements TransformPlugin<TeePluginMetadata> {
  readonly name = "tee";
  readonly step: Transform<string, TeePluginMetadata>;

  constructor(options: TeePluginOptions) {
    const targetCommandPattern = z.optional(refused("the output of every command is copied"));
    const timestamp = z.optional(refused("files are numbered, and metadata.teeFiles names them"));
    check("TeePlugin", z.strictObject({ outputDir: z.string(), targetCommandPattern, timestamp }), options);
    this.step = reshaped(teeOutput({ directory: options.outputDir }), (files) => ({
      teeFiles: files.map(({ command, path }, commandIndex) => ({
        commandIndex,
        commandName: command,
        stdoutFile: path,
      })),
    }));
  }
}

function reshaped<From, To>(step: Transform<string, From>, reshape: (metadata: From) => To): Transform<string, To> {
  return {
    name: step.name,
    apply(script, earlier) {
      const result = step.apply(script, earlier);
      return { ...result, metadata: reshape(result.metadata!) };
    },
  };
}

/** A plugin may be used twice, so a step is named by its place. */
export function stepOf(plugin: TransformPlugin, place: number): Transform {
  if (typeof plugin?.step?.apply !== "function")
    throw new TypeError(
      "a plugin for just-bash's syntax tree is not supported; give { name, step } with a transform of @x/parser",
    );
  return { name: `${plugin.name} ${place}`, apply: (script, earlier) => plugin.step.apply(script, earlier) };
}

export function mergeMetadata(byStep: Readonly<Record<string, unknown>>): Record<string, unknown> {
  return Object.assign({}, ...Object.values(byStep));
}

export function applySteps(source: string, steps: readonly Transform[], maxScriptSize: number): BashTransformResult {
  const { text, metadata } = transform(source, steps, { limits: { maxScriptSize } });
  return { script: text, metadata: mergeMetadata(metadata) };
}

export class BashTransformPipeline<Metadata extends object = object> {
  readonly #steps: Transform[] = [];
  readonly #maxSourceBytes: number;

  constructor(maxSourceBytes: number = 64 * 2 ** 20) {
    this.#maxSourceBytes = maxSourceBytes;
  }

  use<More extends object>(plugin: TransformPlugin<More>): BashTransformPipeline<Metadata & More> {
    this.#steps.push(stepOf(plugin, this.#steps.length));
    return this as BashTransformPipeline<object> as BashTransformPipeline<Metadata & More>;
  }

  transform(script: string): BashTransformResult<Metadata> {
    return applySteps(script, this.#steps, this.#maxSourceBytes) as BashTransformResult<Metadata>;
  }
}
