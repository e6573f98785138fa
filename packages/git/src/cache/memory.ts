import { type Cache, defaultLimits, type Process } from "@x/kernel";
import { Pool } from "./pool.ts";

/**
 * What git keeps for one shell's life. Whoever takes something from here must first have opened the file that it came
 * from, in the same command, and found it unchanged. So the gate is asked as if nothing were kept.
 */
export class Memory implements Cache {
  /** The bytes of objects. They have their own pool, so that one search of the history does not push out the rest. */
  readonly contents = new Pool();
  /** What has been parsed or worked out. */
  readonly facts = new Pool();

  shrink(bytes: number): number {
    const { contents, facts } = this;
    contents.shrink(bytes - facts.size);
    facts.shrink(bytes);
    return contents.size + facts.size;
  }
}

/** It takes at most half of the limit on memory, or of the default limit if that is lower. */
export function memoryOf(process: Process): Memory {
  const memory = process.cache(Memory);
  const limit = Math.min(process.budget.limits.maxMemoryBytes, defaultLimits.maxMemoryBytes);
  memory.contents.capacity = (limit * 3) / 16;
  memory.facts.capacity = (limit * 5) / 16;
  return memory;
}
