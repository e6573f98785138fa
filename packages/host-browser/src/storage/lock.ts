export interface LockRequest {
  /** Resolves when no other page has the lock. It stays pending if the request is withdrawn first. */
  readonly granted: Promise<void>;
  /** Gives the lock up, or withdraws the request. */
  release(): void;
}

const noticeableMs = 200;

/**
 * Asks for a Web Lock, which the browser frees if its page closes or crashes. A page that is not a secure context can
 * have none, and goes ahead at once: a save is still refused rather than made over another page's.
 */
export function requestLock(name: string, onWait: () => void): LockRequest {
  const withdrawal = new AbortController();
  const { signal } = withdrawal;
  const released = new Promise((resolve) => signal.addEventListener("abort", resolve));
  const granted = new Promise<void>((grant) => {
    const hold = (): Promise<unknown> => {
      grant();
      return released;
    };
    const request = async (): Promise<unknown> => navigator.locks.request(name, { signal }, hold);
    request().catch(() => signal.aborted || grant());
  });
  const timer = setTimeout(onWait, noticeableMs);
  void Promise.race([granted, released]).then(() => clearTimeout(timer));
  return { granted, release: () => withdrawal.abort() };
}
