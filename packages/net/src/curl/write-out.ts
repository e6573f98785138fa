import type { Process, Task } from "@x/kernel";
import { type Exchange, headerOf } from "../client/exchange.ts";

/** What is known of one URL when it is over. */
export interface Transfer {
  readonly target: string;
  exchange?: Exchange;
  file?: string | undefined;
  size: number;
  seconds: number;
  status: number;
  message: string;
}

function variablesOf({
  target,
  exchange,
  file,
  size,
  seconds,
  status,
  message,
}: Transfer): Map<string, string | number> {
  const { request, response, redirects = 0 } = exchange ?? {};
  const location = response && headerOf(response, "location");
  const code = response?.status ?? 0;
  return new Map<string, string | number>([
    ["content_type", response?.headers.get("content-type") ?? ""],
    ["errormsg", message],
    ["exitcode", status],
    ["filename_effective", file ?? ""],
    ["http_code", code],
    ["method", request?.method ?? "GET"],
    ["num_redirects", redirects],
    ["redirect_url", location && URL.canParse(location, request?.url) ? new URL(location, request?.url).href : ""],
    ["response_code", code],
    ["size_download", size],
    ["size_upload", request?.body?.length ?? 0],
    ["speed_download", Math.floor(size / Math.max(seconds, 0.001))],
    ["time_total", seconds],
    ["url", target],
    ["url_effective", request?.url.href ?? target],
  ]);
}

const escapes: Readonly<Record<string, string>> = { "%%": "%", "\\n": "\n", "\\r": "\r", "\\t": "\t" };

/** `-w` */
export function* writeOut(process: Process, format: string, transfer: Transfer): Task<void> {
  const variables = variablesOf(transfer);
  const response = transfer.exchange?.response;
  let writer: Process["stderr"] = process.stdout;
  for (const [token, header, name] of format.matchAll(/%header\{([\w-]*)\}|%\{([^}]*)\}|%%|\\[nrt]|[^%\\]+|./gs)) {
    const value = variables.get(name ?? "");
    if (name === "stdout" || name === "stderr") writer = process[name];
    else if (name === "json") yield* writer.write(JSON.stringify(Object.fromEntries(variables)));
    else if (header) yield* writer.write((response && headerOf(response, header)) ?? "");
    else if (name === undefined) yield* writer.write(escapes[token] ?? token);
    else if (value === undefined) yield* process.stderr.write(`curl: unknown --write-out variable: '${name}'\n`);
    else if (name === "time_total") yield* writer.write(transfer.seconds.toFixed(6));
    else yield* writer.write(name.endsWith("_code") ? `${value}`.padStart(3, "0") : `${value}`);
  }
}
