import {
  attempt,
  concatBytes,
  type Data,
  decode,
  encode,
  nameOf,
  type Process,
  readAll,
  SystemError,
  type Task,
  toBytes,
} from "@x/kernel";
import { Failure, type GivenOption } from "@x/utility";

export interface Body {
  readonly bytes: Uint8Array;
  readonly type: string | undefined;
}

/** A file, or standard input for `-`. */
export function* readData(process: Process, path: string): Task<Uint8Array> {
  const bytes = yield* attempt(path === "-" ? readAll(process, process.stdin) : process.files.readFile(path));
  if (bytes instanceof SystemError)
    throw new Failure(`(26) Failed to open/read local data from ${path}: ${bytes.message}`, 26);
  process.hold(bytes.length);
  return bytes;
}

/** What the options for data and forms, in their order, make up. */
export function* buildBody(process: Process, given: readonly GivenOption[]): Task<Body | undefined> {
  const data = given.filter(({ key }) => key.startsWith("data") || key === "json");
  const fields = given.filter(({ key }) => key.startsWith("form"));
  if (data.length > 0 && fields.length > 0) throw new Failure("data (-d) and a form (-F) cannot be sent together");
  if (fields.length > 0) return yield* buildForm(process, fields);
  if (data.length === 0) return undefined;
  const pieces: Data[] = [];
  for (const { key, argument = "" } of data) {
    if (pieces.length > 0 && key !== "json") pieces.push("&");
    pieces.push(yield* readPiece(process, key, argument));
  }
  const type = data.some(({ key }) => key === "json") ? "application/json" : "application/x-www-form-urlencoded";
  return { bytes: concatBytes(pieces.map(toBytes)), type };
}

function* readPiece(process: Process, key: string, argument: string): Task<Data> {
  if (key === "dataUrlEncode") {
    const [, name = "", separator, rest = argument] =
      /^([^=]*)(=)(.*)$/s.exec(argument) ?? /^([^@]*)(@)(.*)$/s.exec(argument) ?? [];
    return (name && `${name}=`) + percentEncode(separator === "@" ? yield* readData(process, rest) : encode(rest));
  }
  if (key === "dataRaw" || !argument.startsWith("@")) return argument;
  const bytes = yield* readData(process, argument.slice(1));
  return key === "data" ? decode(bytes).replace(/[\r\n]/g, "") : bytes;
}

function percentEncode(bytes: Uint8Array): string {
  const encodeByte = (byte: number): string => {
    const character = String.fromCharCode(byte);
    if (/[\w.~-]/.test(character)) return character;
    return byte === 32 ? "+" : `%${byte.toString(16).toUpperCase().padStart(2, "0")}`;
  };
  return Array.from(bytes, encodeByte).join("");
}

// biome-ignore format: a table
const typesByEnding: ReadonlyMap<string | undefined, string> = new Map([
  ["gif", "image/gif"], ["jpg", "image/jpeg"], ["jpeg", "image/jpeg"], ["png", "image/png"], ["svg", "image/svg+xml"],
  ["txt", "text/plain"], ["htm", "text/html"], ["html", "text/html"], ["pdf", "application/pdf"], ["xml", "application/xml"],
]);

/** Names and types stay inside their header, whatever they hold. */
const inHeader = (text: string): string => text.replace(/["\r\n]/g, encodeURIComponent);

function* buildForm(process: Process, fields: readonly GivenOption[]): Task<Body> {
  const boundary = `${"-".repeat(24)}${crypto.getRandomValues(new BigUint64Array(1))[0]!.toString(16).padStart(16, "0")}`;
  const pieces: Data[] = [];
  for (const { key, argument = "", name: option } of fields) {
    const [, name, specification] = /^([^=]*)=(.*)$/s.exec(argument) ?? [];
    if (name === undefined) throw new Failure(`option ${option}: is badly used here`);
    const [content = "", ...settings] =
      key === "form" ? specification!.split(/;\s*(?=type=|filename=)/) : [specification!];
    const setting = (wanted: string): string | undefined =>
      settings
        .find((text) => text.startsWith(wanted))
        ?.slice(wanted.length)
        .replace(/^"(.*)"$/, "$1");
    const [, sign, path = ""] = (key === "form" && /^([@<])"?(.*?)"?$/s.exec(content)) || [];
    const fileName = setting("filename=") ?? (sign === "@" ? nameOf(path) : undefined);
    const type =
      setting("type=") ??
      (sign === "@" ? (typesByEnding.get(fileName?.split(".").at(-1)) ?? "application/octet-stream") : undefined);
    pieces.push(
      `--${boundary}\r\nContent-Disposition: form-data; name="${inHeader(name)}"`,
      fileName === undefined ? "" : `; filename="${inHeader(fileName)}"`,
      type === undefined ? "\r\n\r\n" : `\r\nContent-Type: ${inHeader(type)}\r\n\r\n`,
      sign ? yield* readData(process, path) : content,
      "\r\n",
    );
  }
  return {
    bytes: concatBytes([...pieces, `--${boundary}--\r\n`].map(toBytes)),
    type: `multipart/form-data; boundary=${boundary}`,
  };
}
