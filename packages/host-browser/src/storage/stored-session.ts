interface Saved {
  readonly revision: string;
  readonly snapshot: Uint8Array;
}

const databaseName = "nacre";
const storeName = "sessions";

/** One session in IndexedDB. A save is refused if another page has saved since this one last looked. */
export class StoredSession {
  readonly #name: string;
  readonly #news: BroadcastChannel;
  /** What this page last loaded or saved. */
  #known: Saved | undefined;

  constructor(name: string) {
    this.#name = name;
    this.#news = new BroadcastChannel(`${databaseName}:${name}`);
  }

  /** Hears of each save by another page. */
  watch(listener: () => void): void {
    this.#news.onmessage = listener;
  }

  /** Hands over the stored snapshot if it is new to this page, and tells whether it was. */
  async load(restore: (snapshot: Uint8Array) => Promise<void>): Promise<boolean> {
    const saved = await transact<Saved | undefined>((store) => store.get(this.#name));
    if (!saved || saved.revision === this.#known?.revision) return false;
    await restore(saved.snapshot);
    this.#known = saved;
    return true;
  }

  async save(snapshot: Uint8Array): Promise<void> {
    const known = this.#known;
    if (known && indexedDB.cmp(snapshot, known.snapshot) === 0) return;
    const saved = { revision: crypto.getRandomValues(new Uint32Array(4)).join(), snapshot };
    const before = await transact<Saved | undefined>((store) => {
      const reading: IDBRequest<Saved | undefined> = store.get(this.#name);
      reading.onsuccess = () => {
        if (reading.result?.revision === known?.revision) store.put(saved, this.#name);
      };
      return reading;
    });
    if (before?.revision !== known?.revision) {
      const reason = before ? "another page has changed it" : "it has been deleted";
      throw new Error(`the session "${this.#name}" was not saved, because ${reason}`);
    }
    this.#known = saved;
    this.#news.postMessage(undefined);
  }
}

/** Deletes what `storage` has kept under this name. */
export async function forgetSession(name: string): Promise<void> {
  await transact((store) => store.delete(name));
}

/** Gives the request's result once its transaction has been committed. */
async function transact<T>(work: (store: IDBObjectStore) => IDBRequest<T>): Promise<T> {
  const database = await openDatabase();
  try {
    const transaction = database.transaction(storeName, "readwrite");
    const request = work(transaction.objectStore(storeName));
    return await new Promise((resolve, reject) => {
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = () => reject(transaction.error);
    });
  } finally {
    database.close();
  }
}

function openDatabase(): Promise<IDBDatabase> {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open(databaseName, 1);
    request.onupgradeneeded = () => request.result.createObjectStore(storeName);
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}
