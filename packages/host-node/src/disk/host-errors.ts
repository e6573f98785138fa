import { isErrorCode, SystemError } from "@x/kernel";

/** Node's messages name the host's path, so only the code is kept. */
export function toSystemError(error: unknown): SystemError {
  if (error instanceof SystemError) return error;
  const code = (error as NodeJS.ErrnoException | undefined)?.code;
  return new SystemError(isErrorCode(code) ? code : "EIO");
}

export function onHost<T>(call: () => T): T {
  try {
    return call();
  } catch (error) {
    throw toSystemError(error);
  }
}
