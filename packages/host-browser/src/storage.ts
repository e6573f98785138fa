interface Saved {
  readonly revision: string;
  readonly snapshot: Uint8Array;
}

const databaseName = "nacre";
const storeName = "sessions";

/** One session in IndexedDB. A save is refused if another page has saved since this one last looked. */
export class StoredSession {
  readonly #name: string;
  #revision: string | undefined;

  constructor(name: string) {
    this.#name = name;
  }

  async load(): Promise<Uint8Array | undefined> {
    const saved = await transact<Saved | undefined>((store) => store.get(this.#name));
    this.#revision = saved?.revision;
    return saved?.snapshot;
  }

  async save(snapshot: Uint8Array): Promise<void> {
    const revision = crypto.getRandomValues(new Uint32Array(4)).join();
    const before = await transact<Saved | undefined>((store) => {
      const reading: IDBRequest<Saved | undefined> = store.get(this.#name);
      reading.onsuccess = () => {
        if (reading.result?.revision === this.#revision) store.put({ revision, snapshot }, this.#name);
      };
      return reading;
    });
    if (before?.revision !== this.#revision)
      throw new Error(`the session "${this.#name}" was not saved, because another page has changed it; reload`);
    this.#revision = revision;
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
