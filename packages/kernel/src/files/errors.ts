import { recognizeAcrossCopies } from "../brand.ts";
import type { Task } from "../tasks/task.ts";

const descriptions = {
  EACCES: "Permission denied",
  EBADF: "Bad file descriptor",
  EBUSY: "Device or resource busy",
  EEXIST: "File exists",
  EFBIG: "File too large",
  EINVAL: "Invalid argument",
  EIO: "Input/output error",
  EISDIR: "Is a directory",
  ELOOP: "Too many levels of symbolic links",
  EMFILE: "Too many open files",
  ENAMETOOLONG: "File name too long",
  ENETDOWN: "Network is down",
  ENOENT: "No such file or directory",
  ENOEXEC: "Exec format error",
  ENOSPC: "No space left on device",
  ENOTDIR: "Not a directory",
  ENOTEMPTY: "Directory not empty",
  ENOTSUP: "Operation not supported",
  ENXIO: "No such device or address",
  EPERM: "Operation not permitted",
  EPIPE: "Broken pipe",
  EROFS: "Read-only file system",
  ESPIPE: "Illegal seek",
  ESRCH: "No such process",
  EXDEV: "Invalid cross-device link",
} as const;

export type ErrorCode = keyof typeof descriptions;

export function isErrorCode(code: unknown): code is ErrorCode {
  return typeof code === "string" && Object.hasOwn(descriptions, code);
}

/** A failed system call. Its message is glibc's for the code; it is not an `Error`, so that it costs no stack trace. */
export class SystemError {
  readonly code: ErrorCode;
  readonly message: string;
  /** What the embedder's own code threw. It is for the embedder alone. */
  declare cause?: unknown;
  /** Set if a directory on the way could not be made, to that directory. */
  declare path?: string;

  static {
    recognizeAcrossCopies(SystemError, "SystemError");
  }

  constructor(code: ErrorCode, message: string = descriptions[code]) {
    this.code = code;
    this.message = message;
  }
}

/** Runs a task and returns its `SystemError` instead of throwing it. Anything else, such as a limit, passes through. */
export function* attempt<T>(task: Task<T>): Task<T | SystemError> {
  try {
    return yield* task;
  } catch (error) {
    if (error instanceof SystemError) return error;
    throw error;
  }
}

/**
 * Fails a call because the embedder's storage threw. That error can hold addresses and keys, so the script learns only
 * who failed, and the run records the error itself for the embedder.
 */
export function* storageFailed(who: string, error: unknown): Task<never> {
  if (error instanceof SystemError) throw error;
  yield { kind: "report", error };
  throw Object.defineProperty(new SystemError("EIO", `Input/output error (${who} failed)`), "cause", { value: error });
}
