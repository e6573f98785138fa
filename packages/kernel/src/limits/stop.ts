import { recognizeAcrossCopies } from "../brand.ts";
import type { LimitName } from "./limits.ts";

/** Ends a whole run. It is not an `Error`, and no script or command may catch it. */
export class Stop {
  readonly status: number;
  readonly message: string;
  readonly limit: LimitName | undefined;

  static {
    recognizeAcrossCopies(Stop, "Stop");
  }

  constructor(status: number, message: string, limit?: LimitName) {
    this.status = status;
    this.message = message;
    this.limit = limit;
  }
}

export function limitExceeded(name: LimitName, value: number): Stop {
  const status = name === "timeoutMs" ? 124 : 125;
  return new Stop(status, `stopped at the limit ${name} (${value}); do less in one run, or raise the limit`, name);
}
