import { choice, Failure, flag, integer, list, type OptionValues, parsed, text, unsupported } from "@x/utility";

export const options = {
  all: flag("-a", "list hidden files too"),
  directoriesOnly: flag("-d", "list only directories"),
  follow: flag("-l", "follow links to directories"),
  fullPath: flag("-f", "print whole paths"),
  sameDevice: flag("-x", "stay on one filesystem"),
  maxDepth: parsed("-L LEVEL", "go at most LEVEL directories deep", readLevel, { default: Number.POSITIVE_INFINITY }),
  include: list("-P PATTERN", "list only files that match; | separates patterns"),
  exclude: list("-I PATTERN", "leave out files and directories that match"),
  ignoreCase: flag("--ignore-case", "ignore case in patterns"),
  matchDirectories: flag("--matchdirs", "list all of a directory that matches -P"),
  prune: flag("--prune", "leave out empty directories"),
  noReport: flag("--noreport", "leave out the final counts"),
  charset: text("--charset=CHARSET", "draw in ASCII unless CHARSET is UTF-8", { default: "UTF-8" }),
  fileLimit: integer("--filelimit=N", "do not open directories with more than N entries"),
  outputFile: text("-o FILE", "write to FILE"),
  questionMarks: flag("-q", "show unprintable characters as ?"),
  raw: flag("-N", "show unprintable characters as they are"),
  quoted: flag("-Q", "put names in double quotes"),
  mode: flag("-p", "show modes"),
  user: flag("-u", "show owners"),
  group: flag("-g", "show groups"),
  size: flag("-s", "show sizes in bytes"),
  human: flag("-h", "show sizes such as 4.0K"),
  si: flag("--si", "like -h, in powers of 1000"),
  sums: flag("--du", "show the size of each directory with all that is listed in it"),
  date: flag("-D", "show when files were modified"),
  timeFormat: text("--timefmt=FORMAT", "like -D, in this format"),
  classify: flag("-F", "mark directories with /, programs with * and pipes with |"),
  byVersion: flag("-v", "sort by version"),
  byTime: flag("-t", "sort by time of modification"),
  byChange: flag("-c", "sort by time of change, and show that with -D"),
  unsorted: flag("-U", "keep the directory's order"),
  sort: choice("--sort=KEY", "sort by name, version, size, mtime or ctime", [
    "name",
    "version",
    "size",
    "mtime",
    "ctime",
  ]),
  reverse: flag("-r", "reverse the order"),
  directoriesFirst: flag("--dirsfirst", "list directories before files"),
  filesFirst: flag("--filesfirst", "list files before directories"),
  flat: flag("-i", "do not indent"),
  noColor: flag("-n", "use no colour (default)"),
  json: flag("-J", "print JSON"),
  gitignore: unsupported("--gitignore", "use -I PATTERN, or rg --files"),
  color: unsupported("-C"),
  xml: unsupported("-X", "use -J"),
  html: unsupported("-H BASE", "use -J"),
  fromFile: unsupported("--fromfile"),
  identity: unsupported("--inodes, --device", "use ls -i"),
};

export type Options = OptionValues<typeof options>;

function readLevel(argument: string): number {
  const level = Number.parseInt(argument, 10);
  if (!(level > 0)) throw new Failure("Invalid level, must be greater than 0.");
  return level;
}
