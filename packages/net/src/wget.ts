import { attempt, encode, joinPath, nameOf, type Process, Refused, SystemError, type Task } from "@x/kernel";
import {
  defineUtility,
  flag,
  integer,
  list,
  type OptionValues,
  text,
  UsageFailure,
  unsupported,
  warn,
} from "@x/utility";
import {
  basicAuthorization,
  copyBody,
  disabledAdvice,
  discard,
  exchange,
  type HttpHeader,
  type HttpRequest,
  headLines,
  parseTarget,
  percentDecode,
  toHeaderValue,
} from "./client/exchange.ts";
import { NetworkError } from "./policy/errors.ts";

const options = {
  document: text("-O, --output-document=FILE", "write every body to FILE, or with - to standard output"),
  directory: text("-P, --directory-prefix=DIR", "save files in DIR"),
  quiet: flag("-q, --quiet", "print no messages"),
  terse: flag("--no-verbose", "accepted, as is -nv; messages are always one line"),
  noClobber: flag("--no-clobber", "skip a URL whose file exists; also -nc"),
  serverResponse: flag("-S, --server-response", "print the response's headers"),
  spider: flag("--spider", "only check that the URL is there"),
  headers: list("--header=LINE", "add a header"),
  userAgent: text("-U, --user-agent=NAME", "the User-Agent to send", { default: "Wget/1.21.3" }),
  user: text("--user, --http-user=USER", "use basic authentication"),
  password: text("--password, --http-password=PASSWORD", "with this password", { default: "" }),
  method: text("--method=METHOD", "the method to use"),
  data: text("--post-data, --body-data=DATA", "send DATA"),
  file: text("--post-file, --body-file=FILE", "send FILE"),
  maxRedirects: integer("--max-redirect=NUM", "follow at most NUM redirects", { default: 20, min: 0 }),
  timeout: integer("-T, --timeout=SECONDS", "give up on a try after this long", { default: 0, min: 0 }),
  tries: integer("-t, --tries=NUM", "try this often if a transfer times out", { default: 1, min: 1 }),
  recursive: unsupported("-r, --recursive", "name each URL"),
  resume: unsupported("-c, --continue"),
  insecure: unsupported("--no-check-certificate", "certificates are always checked"),
};

type Options = OptionValues<typeof options>;

const twoLetterOptions: ReadonlyMap<string, string> = new Map([
  ["-nv", "--no-verbose"],
  ["-nc", "--no-clobber"],
]);

export const wget = defineUtility({
  name: "wget",
  summary: "download a URL, within the network's allow-list",
  usage: "[OPTION]... URL...",
  version: "1.21.3 (nacre)",
  usageStatus: 2,
  options,
  rewrite: (args) => args.map((arg) => twoLetterOptions.get(arg) ?? arg),
  *run(process, settings, operands) {
    if (operands.length === 0) throw new UsageFailure("missing URL", 1);
    const { document, noClobber, quiet } = settings;
    if (noClobber && document !== undefined && document !== "-" && (yield* process.files.probe(document))) {
      if (!quiet) yield* process.stderr.write(`File '${document}' already there; not retrieving.\n`);
      return 1;
    }
    const statuses: number[] = [];
    for (const target of operands) {
      const result = yield* attempt(downloadWithTries(process, settings, target, statuses.includes(0)));
      statuses.push(result instanceof SystemError ? yield* report(process, settings, result) : result);
    }
    // Among failures, wget gives the lowest status.
    return statuses.filter(Boolean).sort()[0] ?? 0;
  },
});

function* report(process: Process, { quiet }: Options, error: SystemError): Task<number> {
  const refusal =
    error.code === "ENETDOWN" ? disabledAdvice : error instanceof Refused ? error.denial.message : undefined;
  if (refusal || !quiet) yield* warn(process, refusal ?? error.message);
  if (error instanceof NetworkError) return error.fault === "tls" ? 5 : error.fault === "redirects" ? 8 : 4;
  return error.code === "ENETDOWN" || (error instanceof Refused && error.denial.effect.kind === "request") ? 4 : 3;
}

function* downloadWithTries(process: Process, settings: Options, target: string, append: boolean): Task<number> {
  const request = yield* buildRequest(process, settings, target);
  for (let tries = 0; tries < settings.tries; tries++) {
    const task = download(process, settings, request, append);
    const status = yield* settings.timeout > 0 ? process.within(settings.timeout * 1000, task) : task;
    if (status !== undefined) return status;
  }
  throw new NetworkError("timeout", `${target}: Connection timed out`);
}

function* buildRequest(process: Process, settings: Options, target: string): Task<HttpRequest> {
  const { data, file, user, password } = settings;
  const body =
    file === undefined ? (data === undefined ? undefined : encode(data)) : yield* process.files.readFile(file);
  const implied: HttpHeader[] = [
    ["User-Agent", settings.userAgent],
    ["Accept-Encoding", "identity"],
  ];
  if (body) implied.push(["Content-Type", "application/x-www-form-urlencoded"]);
  if (user !== undefined) implied.push(basicAuthorization(`${user}:${password}`));
  const own = settings.headers.map(
    (line): HttpHeader => [line.split(":", 1)[0]!, line.slice(line.indexOf(":") + 1).trim()],
  );
  const headers = new Map([...implied, ...own].map(([name, value]) => [name.toLowerCase(), toHeaderValue(value)]));
  const method = settings.method ?? (settings.spider ? "HEAD" : body ? "POST" : "GET");
  return { url: parseTarget(target), method, headers: [...headers], body };
}

function* download(process: Process, settings: Options, request: HttpRequest, append: boolean): Task<number> {
  const { files, stderr } = process;
  const path = settings.document ?? (yield* freePath(process, settings, request.url));
  if (path === undefined) return 0;
  const { response } = yield* exchange(process, request, {
    maxRedirects: settings.maxRedirects,
    onResponse: (hop) =>
      stderr.write(
        settings.serverResponse
          ? headLines(hop)
              .map((line) => `  ${line}\n`)
              .join("")
          : "",
      ),
  });
  if (!response.ok || settings.spider) {
    discard(response);
    if (!settings.quiet)
      yield* stderr.write(
        `${request.url.href}: ${response.ok ? "" : "ERROR "}${response.status}: ${response.statusText}.\n`,
      );
    return response.ok ? 0 : 8;
  }
  if (settings.directory !== undefined) yield* files.makeDirectories(settings.directory);
  const file = path === "-" ? undefined : yield* files.open(path, append && settings.document ? "append" : "write");
  const size = yield* copyBody(process, response, file ?? process.stdout);
  if (file) yield* file.close();
  if (!settings.quiet) yield* stderr.write(`URL:${request.url.href} [${size}] -> "${path}"\n`);
  return 0;
}

/** Escapes are decoded, except those of a slash and of control characters. */
function fileNameOf({ pathname, search }: URL): string {
  return percentDecode((nameOf(pathname) || "index.html") + search).replace(/[\0-\x1f\x7f/]/g, encodeURIComponent);
}

/** A file that exists is kept, and the download gets a number, or with `--no-clobber` is skipped. */
function* freePath(process: Process, { directory, noClobber }: Options, url: URL): Task<string | undefined> {
  const name = fileNameOf(url);
  const base = directory === undefined ? name : joinPath(directory, name);
  let path = base;
  for (let copy = 1; yield* process.files.probe(path, false); copy++) {
    if (noClobber) return undefined;
    path = `${base}.${copy}`;
  }
  return path;
}
