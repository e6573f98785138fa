import { awaited, type Data, encode, type FileHandle, SystemError, storageFailed, type Task } from "@x/kernel";

/** Gives a file's content when it is first needed. */
export interface ContentLoader {
  (): Data | PromiseLike<Data>;
  /** In bytes. With it, `stat` need not load the file. */
  readonly size?: number;
  /** SHA-256, in hexadecimal. With it, a comparison or a snapshot need not load the file. */
  readonly hash?: string;
  /** With this and `size`, an overlay reads the file where it lies, and loads it only to change it. */
  open?(): Task<FileHandle>;
}

type Outcome = Uint8Array | { readonly error: unknown };

/** Calls a loader once for all readers and forks, and again only after it has failed. */
export class LazyContent {
  readonly size: number | undefined;
  readonly #loader: ContentLoader;
  #outcome: Outcome | Promise<Outcome> | undefined;

  constructor(loader: ContentLoader) {
    this.#loader = loader;
    this.size = loader.size;
  }

  *load(): Task<Uint8Array> {
    this.#outcome ??= this.#start();
    const outcome = yield* awaited(this.#outcome);
    if (outcome instanceof Uint8Array) return outcome;
    this.#outcome = undefined;
    return yield* storageFailed("the file's loader", outcome.error);
  }

  #start(): Outcome | Promise<Outcome> {
    try {
      const result = this.#loader();
      if (typeof result !== "object" || result === null || !("then" in result)) return accept(result);
      const settled = Promise.resolve(result).then(accept, failure);
      return settled.then((outcome) => {
        this.#outcome = outcome instanceof Uint8Array ? outcome : undefined;
        return outcome;
      });
    } catch (error) {
      return failure(error);
    }
  }
}

/** The embedder may change its bytes afterwards, so they are copied. */
export function ownBytes(data: Data): Uint8Array {
  return typeof data === "string" ? encode(data) : new Uint8Array(data);
}

function accept(data: unknown): Outcome {
  if (typeof data === "string" || data instanceof Uint8Array) return ownBytes(data);
  return failure(new SystemError("EIO", "Input/output error (the file's loader gave neither text nor bytes)"));
}

function failure(error: unknown): Outcome {
  return { error };
}
