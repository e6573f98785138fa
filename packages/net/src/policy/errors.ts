import { SystemError } from "@x/kernel";
import { hostOf } from "@x/pattern";

export type NetworkFault =
  "url" | "protocol" | "resolve" | "connect" | "tls" | "timeout" | "size" | "redirects" | "receive";

/** A request that was allowed and failed, or that cannot be made at all. */
export class NetworkError extends SystemError {
  readonly fault: NetworkFault;

  constructor(fault: NetworkFault, message: string) {
    super("EIO", message);
    this.fault = fault;
  }
}

/** The `code` of the error by which a transport refuses a private address. */
export const privateAddressCode = "ERR_PRIVATE_ADDRESS";

/** The first `code` along an error's causes. */
export function codeOf(error: unknown): string {
  for (let cause = error; cause instanceof Error; cause = cause.cause) {
    if ("code" in cause && typeof cause.code === "string") return cause.code;
  }
  return "";
}

/** Words a transport's failure afresh, since its own message may quote a header. */
export function describeFailure(error: unknown, url: URL): NetworkError {
  const [hostname, port] = hostOf(url);
  const code = codeOf(error);
  if (code === "ENOTFOUND" || code === "EAI_AGAIN")
    return new NetworkError("resolve", `Could not resolve host: ${hostname}`);
  if (/CERT|SSL|TLS|SIGNATURE/.test(code)) return new NetworkError("tls", `SSL problem with ${hostname}: ${code}`);
  if (/^(UND_ERR_SOCKET|ECONNRESET|Z_|HPE_)/.test(code))
    return new NetworkError("receive", "Failure when receiving data from the peer");
  return new NetworkError("connect", `Failed to connect to ${hostname} port ${port}: Couldn't connect to server`);
}
