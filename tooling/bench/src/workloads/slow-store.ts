import { setTimeout as delay } from "node:timers/promises";
import type { FileStore } from "@x/fs";
import type { IFileSystem } from "just-bash";

const latencyMs = 20;
const mtime = new Date("2024-01-15T12:00:00Z");

export const documentCount = 2000;

/** Each runs in `/docs`. `flat` has all of the documents in one directory, and `tree` has them in 220. */
export const storeScripts: Readonly<Record<string, string>> = {
  "store-grep": "grep -rl needle flat | sort | tail -n 2",
  "store-grep-tree": "grep -rl needle tree | sort | tail -n 2",
  "store-rg": "rg -l needle tree | sort | tail -n 2",
  "store-cat": "cat flat/* | wc -l",
  "store-find": "find tree -type f -size +1c | wc -l",
  "store-ls": "ls -l flat | grep -c md",
};

export function makeDocuments(): Record<string, string> {
  const documents: Record<string, string> = {};
  for (let index = 0; index < documentCount; index++) {
    const text = `# Document ${index}\n${"Some words of prose.\n".repeat(100)}${index % 100 === 7 ? "a needle\n" : ""}`;
    documents[`/docs/flat/${index}.md`] = text;
    documents[`/docs/tree/${index % 20}/${Math.floor(index / 20) % 10}/${index}.md`] = text;
  }
  return documents;
}

/** Delays and counts the calls to a store. */
export class Line {
  calls = 0;
  mostUnderWay = 0;
  #underWay = 0;
  readonly #end: number;

  /** After so long every call fails at once, so that whoever is still at work soon ends. */
  constructor(patienceMs: number) {
    this.#end = Date.now() + patienceMs;
  }

  get isCut(): boolean {
    return Date.now() > this.#end;
  }

  async carry<T>(answer: () => T): Promise<Awaited<T>> {
    if (this.isCut) throw new Error("EIO: the line is cut");
    this.calls++;
    this.mostUnderWay = Math.max(this.mostUnderWay, ++this.#underWay);
    await delay(latencyMs);
    this.#underWay--;
    return await answer();
  }
}

export function slowStore(documents: Record<string, string>, line: Line, listsSizes: boolean): FileStore {
  const children = new Map<string, Set<string>>();
  for (const path of Object.keys(documents)) {
    const names = path.split("/");
    for (let depth = 1; depth < names.length; depth++) {
      const directory = names.slice(0, depth).join("/") || "/";
      children.set(directory, (children.get(directory) ?? new Set<string>()).add(names[depth]!));
    }
  }
  const stat = (path: string) => {
    if (path in documents) return { type: "file", size: documents[path]!.length, mtime } as const;
    return children.has(path) ? ({ type: "directory" } as const) : undefined;
  };
  const list = (path: string) =>
    [...(children.get(path) ?? [])].map((name) => {
      const found = stat(`${path === "/" ? "" : path}/${name}`)!;
      return listsSizes ? { name, ...found } : { name, type: found.type };
    });
  return {
    stat: (path) => line.carry(() => stat(path)),
    list: (path) => line.carry(() => list(path)),
    read: (path) => line.carry(() => documents[path]!),
  };
}

/** A filesystem of just-bash's kind, whose calls about `/docs` go over the line. */
export function slowed(inner: IFileSystem, line: Line): IFileSystem {
  return new Proxy(inner, {
    get(target, name) {
      const method = Reflect.get(target, name);
      if (typeof method !== "function") return method;
      const isAsync = name !== "resolvePath" && !String(name).endsWith("Sync");
      return (...args: unknown[]) =>
        isAsync && `${args[0]}`.startsWith("/docs/")
          ? line.carry(() => method.apply(target, args))
          : method.apply(target, args);
    },
  });
}
