import {
  choice,
  counter,
  flag,
  integer,
  lastOf,
  list,
  type OptionValues,
  text,
  UsageFailure,
  unsupported,
} from "@x/utility";

export const tarOptions = {
  create: flag("-c, --create", "make an archive"),
  list: flag("-t, --list", "list an archive"),
  extract: flag("-x, --extract, --get", "extract from an archive"),
  append: flag("-r, --append", "add files to an archive"),
  update: flag("-u, --update", "add files that are newer than their copies in an archive"),
  delete: flag("--delete", "remove members from an archive"),
  compare: flag("-d, --diff, --compare", "compare an archive with the files"),
  concatenate: unsupported("-A, --catenate, --concatenate", "use cat, and read the result with -i"),
  archive: text("-f, --file=ARCHIVE", "the archive", { default: "-" }),
  directories: list("-C, --directory=DIR", "take the names that follow from DIR"),
  nameFiles: list("-T, --files-from=FILE", "read names from FILE"),
  nullNames: flag("--null", "names in -T files end with NUL"),
  verbatim: flag("--verbatim-files-from", "take names in -T files as they are, even with a leading dash"),
  verbosity: counter("-v, --verbose", "list the members; twice, or with -t, in detail"),
  compression: lastOf({
    gzip: flag("-z, --gzip, --gunzip, --ungzip", "use gzip"),
    bzip2: flag("-j, --bzip2", "use bzip2"),
    xz: flag("-J, --xz", "use xz"),
    zstd: flag("--zstd", "use zstd"),
    auto: flag("-a, --auto-compress", "choose by the archive's suffix"),
  }),
  program: text("-I, --use-compress-program=COMMAND", "use COMMAND, which must take -d"),
  format: choice("-H, --format=FORMAT", "gnu, ustar or pax", {
    gnu: "gnu",
    oldgnu: "gnu",
    ustar: "ustar",
    pax: "pax",
    posix: "pax",
  }),
  posix: flag("--posix", "--format=pax"),
  blocking: integer("-b, --blocking-factor=BLOCKS", "pad the archive to a multiple of BLOCKS", {
    default: 20,
    min: 1,
    max: 4096,
  }),
  ignoresZeros: flag("-i, --ignore-zeros", "read past the end of an archive"),
  excluded: list("--exclude=PATTERN", "leave out files that match PATTERN"),
  exclusionFiles: list("-X, --exclude-from=FILE", "leave out files that match a pattern in FILE"),
  excludesVcs: flag("--exclude-vcs", "leave out version control's files"),
  excludesBackups: flag("--exclude-backups", "leave out backups and lock files"),
  wildcards: lastOf({
    on: flag("--wildcards", "take names as patterns"),
    off: flag("--no-wildcards", "take patterns as names"),
  }),
  anchoring: lastOf({
    on: flag("--anchored", "patterns match from a name's start"),
    off: flag("--no-anchored", "or after any slash"),
  }),
  ignoresCase: flag("--ignore-case", "patterns ignore case"),
  recursion: lastOf({ on: flag("--recursion", "go into directories"), off: flag("--no-recursion", "do not") }),
  dereferences: flag("-h, --dereference", "store what symbolic links point to"),
  copiesLinks: flag("--hard-dereference", "store each hard link as a file"),
  sameDevice: flag("--one-file-system", "stay on one filesystem"),
  absoluteNames: flag("-P, --absolute-names", "store names with their leading slash; not for -x"),
  newerThan: text("-N, --newer=DATE, --after-date=DATE, --newer-mtime=DATE", "store only files changed after DATE"),
  removesFiles: flag("--remove-files", "remove the files once they are stored"),
  ignoresFailedReads: flag("--ignore-failed-read", "do not fail for a file that cannot be read"),
  transforms: list("--transform=EXPRESSION, --xform=EXPRESSION", "change names with sed's s command"),
  showsTransformed: flag("--show-transformed-names, --show-stored-names", "list names as changed"),
  strip: integer("--strip-components=NUMBER", "drop NUMBER leading directories when extracting", { default: 0 }),
  owner: text("--owner=NAME[:ID]", "store this owner"),
  group: text("--group=NAME[:ID]", "store this group"),
  numericOwner: flag("--numeric-owner", "use numbers for owners and groups"),
  mode: text("--mode=CHANGES", "store modes with these changes"),
  mtime: text("--mtime=DATE", "store this time"),
  clampsMtime: flag("--clamp-mtime", "use --mtime only for newer files"),
  sort: choice("--sort=ORDER", "has no effect: directories are read by name", ["none", "name", "inode"]),
  toStdout: flag("-O, --to-stdout", "extract to standard output"),
  existing: lastOf({
    keep: flag("-k, --keep-old-files", "fail for a file that exists"),
    skip: flag("--skip-old-files", "skip a file that exists"),
    keepNewer: flag("--keep-newer-files", "skip a file that is newer than the member"),
    overwrite: flag("-U, --overwrite, --unlink-first", "replace a file that exists, the default"),
  }),
  touches: flag("-m, --touch", "do not extract times"),
  permissions: lastOf({
    exact: flag("-p, --preserve-permissions, --same-permissions", "extract modes exactly"),
    masked: flag("--no-same-permissions", "apply the umask, the default"),
  }),
  fullTime: flag("--full-time", "list times to the second"),
  utc: flag("--utc", "list times in UTC"),
  warnings: list("--warning=KEYWORD", "has no effect"),
  hints: flag(
    "-o, -S, --no-same-owner, --sparse, --force-local, --no-xattrs, --no-acls, --no-selinux",
    "has no effect",
  ),
  incremental: unsupported("-g, --listed-incremental=FILE"),
  toCommand: unsupported("--to-command=COMMAND", "pipe the output of -O"),
};

export type TarOptions = OptionValues<typeof tarOptions>;

/** Spells out the old form, in which the first word holds the letters and their arguments follow it. */
export function expandOldStyle(args: readonly string[]): readonly string[] {
  const [letters, ...rest] = args;
  if (!letters || letters.startsWith("-")) return args;
  const options = [...letters].flatMap((letter) => {
    if (!"bCfgHINTX".includes(letter)) return [`-${letter}`];
    if (rest.length === 0) throw new UsageFailure(`Old option '${letter}' requires an argument.`);
    return [`-${letter}`, rest.shift()!];
  });
  return [...options, ...rest];
}
