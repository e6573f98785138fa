import { attempt, type FileType, type Permission, type Stat, SystemError, type Task, userId } from "@x/kernel";
import { applyMode, Failure, parseMode, quote, type WalkEntry } from "@x/utility";
import { ownerId } from "../describe.ts";
import { isSameFile } from "../names.ts";
import { always, type Predicate, type Primaries, type Primary, type Search, withStat } from "./search.ts";

export const typeLetters: Readonly<Record<FileType, string>> = {
  file: "f",
  directory: "d",
  symlink: "l",
  fifo: "p",
  device: "c",
};

export const fileSystemType = "nacre";

/** Reads `N`, `+N` or `-N`. */
function comparison(text: string): ((value: number) => boolean) | undefined {
  const [, sign, digits] = /^([-+]?)(\d+)$/.exec(text) ?? [];
  if (digits === undefined) return undefined;
  const bound = Number(digits);
  return (value) => (sign === "+" ? value > bound : sign === "-" ? value < bound : value === bound);
}

function numberTest(field: "inode" | "links" | "owner"): Primary {
  return {
    parameters: ["N"],
    compile(_, [text], name) {
      const holds = comparison(text!);
      if (!holds) throw new Failure(`invalid argument \`${text}' to \`${name}'`);
      return withStat((stat) => holds(stat[field]));
    },
  };
}

const sizeUnits = new Map(Object.entries({ b: 512, c: 1, w: 2, k: 2 ** 10, M: 2 ** 20, G: 2 ** 30 }));

function compileSize(_: Search, [text = ""]: string[]): Predicate {
  if (text === "") throw new Failure("invalid null argument to -size");
  const hasSuffix = !/\d$/.test(text);
  const unit = sizeUnits.get(hasSuffix ? text.at(-1)! : "b");
  if (!unit) throw new Failure(`invalid -size type \`${text.at(-1)}'`);
  const holds = comparison(hasSuffix ? text.slice(0, -1) : text);
  if (!holds) throw new Failure(`Invalid argument \`${text}' to -size`);
  return withStat(({ size }) => holds(Math.ceil(size / unit)));
}

function parseTypes(text: string, name: string): Set<string> {
  if (text === "") throw new Failure(`Arguments to ${name} should contain at least one letter`);
  const letters = new Set<string>();
  for (let index = 0; index < text.length; index += 2) {
    const letter = text[index]!;
    if (!"bcdpfls".includes(letter)) throw new Failure(`Unknown argument to ${name}: ${letter}`);
    if (letters.has(letter)) throw new Failure(`Duplicate file type '${letter}' in the argument list to ${name}.`);
    if ((text[index + 1] ?? ",") !== ",") throw new Failure(`Must separate multiple arguments to ${name} using: ','`);
    letters.add(letter);
  }
  if (!text.endsWith(",")) return letters;
  throw new Failure(`Last file type in list argument to ${name} is missing, i.e., list is ending on: ','`);
}

function compileType(_: Search, [text]: string[], name: string): Predicate {
  const letters = parseTypes(text!, name);
  return (entry) => letters.has(typeLetters[entry.type]);
}

/** `-xtype` follows the links that the walk does not, and the other way round. */
function compileOtherType(search: Search, [text]: string[], name: string): Predicate {
  const letters = parseTypes(text!, name);
  return (entry) => {
    if (entry.followed) return letters.has("l");
    return entry.type === "symlink" ? leadsToOneOf(search, entry, letters) : letters.has(typeLetters[entry.type]);
  };
}

function* leadsToOneOf({ process }: Search, entry: WalkEntry, letters: ReadonlySet<string>): Task<boolean> {
  const stat = yield* attempt(process.files.stat(entry.path));
  if (!(stat instanceof SystemError)) return letters.has(typeLetters[stat.type]);
  if (stat.code === "ENOENT" || stat.code === "ENOTDIR") return letters.has("l");
  throw stat;
}

function compilePermissions(_: Search, [text = ""]: string[]): Predicate {
  const kind = /^[-/]/.exec(text)?.[0] ?? "";
  const changes = /^\+[0-7]/.test(text) ? undefined : parseMode(text.slice(kind.length));
  if (!changes) throw new Failure(`invalid mode ${quote(text)}`);
  const forFiles = applyMode(changes, 0);
  const forDirectories = applyMode(changes, 0, { directory: true });
  return withStat(({ mode, type }) => {
    const bits = type === "directory" ? forDirectories : forFiles;
    if (kind === "/") return bits === 0 || (mode & bits) !== 0;
    return (kind === "-" ? mode & bits : mode) === bits;
  });
}

function ownerTest(known: string): Primary {
  return {
    parameters: ["NAME"],
    compile({ process }, [name = ""]) {
      const id = ownerId(process, name);
      if (id === undefined) throw new Failure(`${quote(name)} is not the name of ${known}`);
      return withStat(({ owner }) => owner === id);
    },
  };
}

function accessTest(permission: Permission): Primary {
  return {
    parameters: [],
    compile:
      ({ process }) =>
      (entry: WalkEntry) =>
        process.files.access(entry.path, permission),
  };
}

function* isEmpty({ process }: Search, entry: WalkEntry): Task<boolean> {
  if (entry.type === "directory") return (yield* process.files.list(entry.path)).length === 0;
  return entry.type === "file" && (yield* entry.stat()).size === 0;
}

function* compileSameFile(search: Search, [path]: string[]): Task<Predicate> {
  const reference = yield* search.reference(path!);
  return withStat((stat) => isSameFile(stat, reference));
}

const hasNoOwner = withStat(({ owner }: Stat) => owner !== 0 && owner !== userId);

export const fileTests: Primaries = {
  "-type": { parameters: ["TYPES"], compile: compileType },
  "-xtype": { parameters: ["TYPES"], compile: compileOtherType },
  "-size": { parameters: ["N[bcwkMG]"], compile: compileSize },
  "-empty": { parameters: [], compile: (search) => (entry: WalkEntry) => isEmpty(search, entry) },
  "-perm": { parameters: ["[-/]MODE"], compile: compilePermissions },
  "-readable": accessTest("read"),
  "-writable": accessTest("write"),
  "-executable": accessTest("execute"),
  "-user": ownerTest("a known user"),
  "-group": ownerTest("an existing group"),
  "-uid": numberTest("owner"),
  "-gid": numberTest("owner"),
  "-nouser": { parameters: [], compile: () => hasNoOwner },
  "-nogroup": { parameters: [], compile: () => hasNoOwner },
  "-links": numberTest("links"),
  "-inum": numberTest("inode"),
  "-samefile": { parameters: ["FILE"], compile: compileSameFile },
  "-fstype": {
    parameters: ["TYPE"],
    compile:
      (_, [type]) =>
      () =>
        type === fileSystemType,
  },
  "-true": { parameters: [], compile: () => always },
  "-false": { parameters: [], compile: () => () => false },
};
