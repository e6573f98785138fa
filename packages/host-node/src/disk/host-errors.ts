import { isErrorCode, SystemError } from "@x/kernel";

/** Node's messages name the host's path, so only the code is kept. */
export function toSystemError(error: unknown): SystemError {
  if (error instanceof SystemError) return error;
  const code = (error as NodeJS.ErrnoException | undefined)?.code;
  // An overlay in a user namespace gives it for a file whose ids have no meaning there.
  if (code === "EOVERFLOW")
    return new SystemError(
      "EIO",
      "beside real programs, Linux cannot stage a change to another owner's or group's files",
    );
  return new SystemError(isErrorCode(code) ? code : "EIO");
}

export function onHost<T>(call: () => T): T {
  try {
    return call();
  } catch (error) {
    throw toSystemError(error);
  }
}
