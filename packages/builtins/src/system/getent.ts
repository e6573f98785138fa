import { decode, hostName, type Process, type Task } from "@x/kernel";
import { defineUtility, Failure, orFail, quote, UsageFailure } from "@x/utility";

const notFound = 2;

export const getent = defineUtility({
  name: "getent",
  summary: "look up users, groups and this machine's names",
  usage: "DATABASE [KEY]...",
  notes: "DATABASE is passwd, group or hosts.",
  options: {},
  *run(process, _options, [database, ...keys]) {
    if (database === undefined) throw new UsageFailure("wrong number of arguments");
    const records = yield* recordsOf(process, database, keys);
    const found = keys.map((key) => records.find(({ names }) => names.includes(key)));
    for (const record of keys.length > 0 ? found : records) if (record) yield* process.stdout.write(`${record.line}\n`);
    return found.includes(undefined) ? notFound : 0;
  },
});

interface DatabaseRecord {
  readonly line: string;
  /** The keys that find it. */
  readonly names: readonly string[];
}

function* recordsOf(process: Process, database: string, keys: readonly string[]): Task<DatabaseRecord[]> {
  if (database === "hosts") {
    const names = ["127.0.0.1", "localhost", hostName];
    // "Not found" would be a wrong answer for a name that was never looked up.
    const remote = keys.find((key) => !names.includes(key));
    if (remote !== undefined) throw new Failure(`looking up ${quote(remote)} on the network is not supported`);
    return [{ line: `127.0.0.1       localhost`, names }];
  }
  if (database !== "passwd" && database !== "group")
    throw new Failure(`the database ${quote(database)} is not supported; there are passwd, group and hosts`);
  const bytes = yield* orFail(`/etc/${database}`, process.files.readFile(`/etc/${database}`));
  const lines = decode(bytes).match(/^[^#\n].*/gm) ?? [];
  return lines.map((line) => {
    const [name = "", , id = ""] = line.split(":");
    return { line, names: [name, id] };
  });
}
