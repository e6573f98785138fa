import {
  attempt,
  decode,
  done,
  joinPath,
  nameOf,
  type Process,
  Refused,
  type Stream,
  SystemError,
  type Task,
  type Writer,
} from "@x/kernel";
import { defineUtility, Failure, type GivenOption, UsageFailure, warn } from "@x/utility";
import { copyBody, disabledAdvice, discard, exchange, type HttpRequest, headLines } from "../client/exchange.ts";
import { NetworkError, type NetworkFault } from "../policy/errors.ts";
import { type Body, buildBody, readData } from "./body.ts";
import { type CurlOptions, curlOptions } from "./options.ts";
import { buildRequest } from "./request.ts";
import { type Transfer, writeOut } from "./write-out.ts";

// biome-ignore format: a table
const statuses: Readonly<Record<NetworkFault, number>> = {
  protocol: 1, url: 3, resolve: 6, connect: 7, timeout: 28, redirects: 47, receive: 56, tls: 60, size: 63,
};
const transientStatuses = [408, 429, 500, 502, 503, 504];

export const curl = defineUtility({
  name: "curl",
  summary: "transfer a URL, within the network's allow-list",
  usage: "[OPTION]... URL...",
  version: "7.88.1 (nacre)",
  failureStatus: 2,
  options: curlOptions,
  *run(process, options, operands, given) {
    const targets = [...options.urls, ...operands];
    if (targets.length === 0) throw new UsageFailure("no URL specified!");
    const outputs = given.filter(({ key }) => key === "output" || key === "remoteName");
    const body = yield* buildBody(process, given);
    const format = options.writeOut?.startsWith("@")
      ? decode(yield* readData(process, options.writeOut.slice(1)))
      : options.writeOut;
    let status = 0;
    for (const [index, target] of targets.entries()) {
      const transfer = yield* new Download(process, options, target, outputs[index]).run(body);
      if (format !== undefined) yield* writeOut(process, format, transfer);
      status = transfer.status;
    }
    return status;
  },
});

/** One URL, with its retries. */
class Download {
  readonly #process: Process;
  readonly #options: CurlOptions;
  readonly #output: GivenOption | undefined;
  readonly #transfer: Transfer;
  /** The headers of every response so far. */
  #heads = "";

  constructor(process: Process, options: CurlOptions, target: string, output: GivenOption | undefined) {
    this.#process = process;
    this.#options = options;
    this.#output = output;
    this.#transfer = { target, size: 0, seconds: 0, status: 0, message: "" };
  }

  *run(body: Body | undefined): Task<Transfer> {
    const process = this.#process;
    const transfer = this.#transfer;
    const { retries, retryDelayMs, retryAll, retryRefused, silent, showError } = this.#options;
    const start = process.now();
    for (let tries = 0; ; tries++) {
      const error = yield* attempt(this.#try(body));
      const isRefusal = error instanceof Refused || (error instanceof SystemError && error.code === "ENETDOWN");
      if (error instanceof SystemError) this.#noteFailure(error);
      // Even with -s, whoever is refused has to learn why.
      if (transfer.status !== 0 && (isRefusal || showError || !silent))
        yield* warn(process, `(${transfer.status}) ${transfer.message}`);
      const isTransient = transfer.status === 28 || transientStatuses.includes(transfer.exchange?.response.status ?? 0);
      const again = isTransient || (transfer.status === 7 && retryRefused) || (transfer.status !== 0 && retryAll);
      if (isRefusal || !again || tries >= retries) break;
      yield* process.sleep(retryDelayMs || Math.min(1000 * 2 ** tries, 600_000));
    }
    transfer.seconds = (process.now() - start) / 1000;
    return transfer;
  }

  #noteFailure(error: SystemError): void {
    if (error instanceof NetworkError) this.#fail(statuses[error.fault], error.message);
    else if (error instanceof Refused && error.denial.effect.kind === "request") this.#fail(7, error.denial.message);
    else if (error.code === "ENETDOWN") this.#fail(7, disabledAdvice);
    else this.#fail(23, `Failure writing output to ${this.#transfer.file ?? "destination"}: ${error.message}`);
  }

  #fail(status: number, message: string): void {
    Object.assign(this.#transfer, { status, message });
  }

  *#try(body: Body | undefined): Task<void> {
    const { maxTimeMs } = this.#options;
    Object.assign(this.#transfer, { exchange: undefined, size: 0, status: 0, message: "" });
    this.#heads = "";
    const receiving = this.#receive(yield* buildRequest(this.#process, this.#options, this.#transfer.target, body));
    const finished = yield* maxTimeMs ? this.#process.within(maxTimeMs, receiving) : receiving;
    if (!finished) throw new NetworkError("timeout", `Operation timed out after ${maxTimeMs} milliseconds`);
  }

  *#receive(request: HttpRequest): Task<true> {
    const process = this.#process;
    const transfer = this.#transfer;
    const { location, maxRedirects, method, fail, failWithBody, head, include, dumpHeader, maxFileSize } =
      this.#options;
    transfer.file = this.#fileFor(request.url);
    transfer.exchange = yield* exchange(process, request, {
      maxRedirects: location ? (maxRedirects < 0 ? Number.POSITIVE_INFINITY : maxRedirects) : undefined,
      keepsMethod: method !== undefined,
      onRequest: ({ method, url, headers }) =>
        this.#show(">", [
          `${method} ${url.pathname}${url.search} HTTP/1.1`,
          `Host: ${url.host}`,
          ...headers.map((header) => header.join(": ")),
        ]),
      onResponse: (response) => {
        this.#heads += `${headLines(response).join("\r\n")}\r\n\r\n`;
        return this.#show("<", headLines(response));
      },
    });
    const { response } = transfer.exchange;
    if (dumpHeader !== undefined)
      yield* dumpHeader === "-" ? process.stdout.write(this.#heads) : process.files.writeFile(dumpHeader, this.#heads);
    if (response.status >= 400 && (fail || failWithBody))
      this.#fail(22, `The requested URL returned error: ${response.status}`);
    if (maxFileSize && Number(response.headers.get("content-length")) > maxFileSize)
      this.#fail(63, "Maximum file size exceeded");
    const withBody = transfer.status === 0 || (transfer.status === 22 && failWithBody);
    if (!withBody) discard(response);
    if (!withBody && !head && !include) return true;

    const file = yield* this.#openFile();
    const writer: Writer = file ?? { write: (data) => writeNow(process, data) };
    try {
      if (head || include) yield* writer.write(this.#heads);
      if (withBody) transfer.size = yield* copyBody(process, response, writer);
    } finally {
      if (file) yield* file.close();
    }
    return true;
  }

  #fileFor({ pathname }: URL): string | undefined {
    const name = this.#output?.key === "remoteName" ? nameOf(pathname) : this.#output?.argument;
    if (name === "") throw new Failure("(23) Remote file name has no length", 23);
    if (name === undefined || name === "-") return undefined;
    const { outputDirectory } = this.#options;
    return outputDirectory === undefined ? name : joinPath(outputDirectory, name);
  }

  *#openFile(): Task<Stream | undefined> {
    const { file } = this.#transfer;
    const { files } = this.#process;
    if (file === undefined) return undefined;
    if (this.#options.createDirectories) yield* files.makeParents(file, { mode: 0o750 });
    return yield* files.open(file, "write");
  }

  #show(direction: string, lines: readonly string[]): Task<void> {
    return this.#options.verbose
      ? this.#process.stderr.write([...lines, ""].map((line) => `${direction} ${line}\r\n`).join(""))
      : done;
  }
}

function* writeNow({ stdout }: Process, data: string | Uint8Array): Task<void> {
  yield* stdout.write(data);
  yield* stdout.flush();
}
