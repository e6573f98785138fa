import { flag, integer, lastOf, list, type OptionValues, unsupported } from "@x/utility";

export const zipOptions = {
  operation: lastOf({
    update: flag("-u, --update", "add only what is new or newer"),
    freshen: flag("-f, --freshen", "replace only what is newer"),
    delete: flag("-d, --delete", "remove the entries that match"),
  }),
  recurses: flag("-r, --recurse-paths", "go into directories"),
  junksPaths: flag("-j, --junk-paths", "store names without their directories"),
  noDirectories: flag("-D, --no-dir-entries", "make no entries for directories"),
  storesLinks: flag("-y, --symlinks", "store symbolic links as links"),
  moves: flag("-m, --move", "remove the files once they are stored"),
  namesFromStdin: flag("-@, --names-stdin", "read names from standard input"),
  excludes: list("-x[PATTERN], --exclude[=PATTERN]", "leave out files that match PATTERN, or the patterns that follow"),
  includes: list(
    "-i[PATTERN], --include[=PATTERN]",
    "store only files that match PATTERN, or the patterns that follow",
  ),
  level: integer("-NUM", "only store (0), or compress faster (1) or better (9)", { default: 6, max: 9 }),
  quiet: flag("-q, --quiet", "print only errors"),
  hints: flag("-X, -g, --no-extra, --grow", "has no effect"),
  encrypts: unsupported("-e, --encrypt"),
  password: unsupported("-P, --password=PASSWORD"),
};

export type ZipOptions = OptionValues<typeof zipOptions>;
