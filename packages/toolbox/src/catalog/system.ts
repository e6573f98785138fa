import { choice, count, entry, flag, input, name, path, text } from "../declare/parameters.ts";
import { declareTools } from "../declare/tool.ts";

const files = path("The files; with none, the step before in a chain").many();
const paths = files.orPipe();
const ignoreCase = flag("--ignore-case", "Ignore case");
const lines = count("--lines", "How many lines").or(10);
const noClobber = flag("--no-clobber", "Leave a file that is already there");

export const system = declareTools("system", {
  Cat: { does: "Print files", runs: "cat", takes: { number: flag("--number", "Number the lines"), paths } },
  Head: { does: "Print the first lines of files", runs: "head", takes: { lines, paths } },
  Tail: { does: "Print the last lines of files", runs: "tail", takes: { lines, paths } },
  Ls: {
    does: "List a directory",
    runs: "ls",
    takes: {
      long: flag("-l", "With modes, sizes and times"),
      all: flag("--almost-all", "Hidden files too"),
      recursive: flag("--recursive", "Subdirectories too"),
      sort: choice(["size", "time", "extension"], "--sort", "The order, if not by name"),
      paths: path("What to list").many(),
    },
  },
  Tree: {
    does: "Draw a directory as a tree",
    runs: "tree",
    takes: {
      depth: count("-L", "At most this deep"),
      all: flag("-a", "Hidden files too"),
      directories: flag("-d", "Only directories"),
      ignore: text("-I", "Leave out names that match this glob"),
      path: path("The directory"),
    },
  },
  Find: {
    does: "Find files by name, type or size",
    runs: "find",
    takes: {
      paths: path("Where to look").many().or(["."]),
      maxDepth: count("-maxdepth", "At most this deep").apart(),
      type: choice(["f", "d", "l"], "-type", "Files, directories or links").apart(),
      name: text("-name", "A glob for the name").apart(),
      pathGlob: text("-path", "A glob for the whole path").apart(),
      size: text("-size", "A size, such as +10k").apart(),
      newerThan: path("-newer", "Changed after this file").apart(),
    },
    operandsFirst: true,
  },
  Grep: {
    does: "Search for lines that match an extended regular expression",
    runs: "grep -E",
    takes: {
      pattern: text("--regexp", "The regular expression").required(),
      recursive: flag("--recursive", "Search directories"),
      ignoreCase,
      lineNumbers: flag("--line-number", "Number the lines"),
      invert: flag("--invert-match", "Lines that do not match"),
      word: flag("--word-regexp", "Only whole words"),
      onlyMatching: flag("--only-matching", "Only the part that matches"),
      filesOnly: flag("--files-with-matches", "Only the names of the files"),
      count: flag("--count", "Only how many lines match"),
      context: count("--context", "Lines to show around each"),
      limit: count("--max-count", "At most this many in each file"),
      include: text("--include", "Only files that match these globs").many(),
      excludeDirectories: text("--exclude-dir", "Skip directories that match these globs").many(),
      paths: files.orPipe("recursive"),
    },
  },
  Sed: {
    does: "Edit text with a sed script",
    runs: "sed",
    takes: {
      extended: flag("--regexp-extended", "Extended regular expressions"),
      quiet: flag("--quiet", "Print only what the script prints"),
      // sed compiles a script as soon as it meets it, so this follows the options that say how.
      script: text("--expression", "The script, such as s/old/new/g").required(),
      inPlace: flag("--in-place", "Change the files").onlyWith("paths"),
      paths,
    },
    mutates: ["inPlace"],
    destroys: true,
  },
  Awk: {
    does: "Run an awk program, which can neither write files nor start commands",
    runs: "awk",
    takes: { separator: text("-F", "The field separator"), program: text("The program").required(), paths: files },
    dashesBefore: "program",
  },
  Jq: {
    does: "Query JSON",
    runs: "jq",
    takes: {
      raw: flag("--raw-output", "Strings without quotes"),
      compact: flag("--compact-output", "One line for each value"),
      slurp: flag("--slurp", "Read all the values into one array"),
      filter: text("The filter").required(),
      paths,
    },
    dashesBefore: "filter",
  },
  Wc: {
    does: "Count lines, words and bytes",
    runs: "wc",
    takes: { lines: flag("--lines", "Lines"), words: flag("--words", "Words"), bytes: flag("--bytes", "Bytes"), paths },
  },
  Sort: {
    does: "Sort lines",
    runs: "sort",
    takes: {
      numeric: flag("--numeric-sort", "As numbers"),
      reverse: flag("--reverse", "In reverse"),
      unique: flag("--unique", "Drop repeats"),
      key: name("--key", "Fields to sort by, such as 2,2").many(),
      separator: text("--field-separator", "The character between fields"),
      paths,
    },
  },
  Uniq: {
    does: "Drop or count adjacent repeated lines",
    runs: "uniq",
    takes: {
      count: flag("--count", "Say how often each occurs"),
      repeated: flag("--repeated", "Only those that repeat"),
      ignoreCase,
      path: path("The file; with none, the step before in a chain").orPipe(),
    },
  },
  Cut: {
    does: "Print some fields or characters of each line",
    runs: "cut",
    takes: {
      fields: name("--fields", "Fields, such as 1,3-5").without("characters"),
      delimiter: text("--delimiter", "The character between fields"),
      characters: name("--characters", "Characters, such as 1-10"),
      paths,
    },
  },
  Tr: {
    does: "Replace or delete characters in the output of the step before",
    runs: "tr",
    takes: {
      delete: flag("--delete", "Delete them"),
      squeeze: flag("--squeeze-repeats", "Make each run of them one"),
      from: text("The characters, such as a-z").required(),
      to: text("What they become"),
      input: input("The text, outside a chain").orPipe(),
    },
    dashesBefore: "from",
  },
  Diff: {
    does: "Compare two files or directories",
    runs: "diff -u",
    takes: {
      recursive: flag("--recursive", "Subdirectories too"),
      brief: flag("--brief", "Only whether they differ"),
      ignoreSpace: flag("--ignore-all-space", "Ignore white space"),
      from: path("The old one").required(),
      to: path("The new one").required(),
    },
  },
  Stat: {
    does: "Show the size, mode and times of files",
    runs: "stat",
    takes: { format: text("--format", "A format, such as %s"), paths: entry("The files").many().required() },
  },
  File: {
    does: "Say what kind of data files hold",
    runs: "file",
    takes: { paths: entry("The files").many().required() },
  },
  Du: {
    does: "Show how much space files take",
    runs: "du --human-readable",
    takes: { depth: count("--max-depth", "List directories down to this depth").or(1), paths: path("Where").many() },
  },
  Sha256sum: { does: "Print the SHA-256 digests of files", runs: "sha256sum", takes: { paths } },
  Tee: {
    does: "Write text, or the output of the step before, to a file, and print it",
    runs: "tee",
    takes: {
      append: flag("--append", "Add to the end"),
      path: path("The file").required(),
      input: input("The text, outside a chain"),
    },
    mutates: true,
    destroys: true,
  },
  Patch: {
    does: "Apply a unified diff",
    runs: "patch --batch --forward",
    takes: {
      patch: input("The diff; with none, the step before in a chain"),
      strip: count("--strip", "How many leading names to drop from its paths").or(1),
      reverse: flag("--reverse", "Undo it"),
      dryRun: flag("--dry-run", "Only say whether it applies"),
    },
    mutates: true,
    destroys: true,
  },
  Touch: {
    does: "Make empty files, or bring their times up to date",
    runs: "touch",
    takes: { paths: path("The files").many().required() },
    mutates: true,
  },
  Mkdir: {
    does: "Make directories and their parents",
    runs: "mkdir --parents",
    takes: { paths: path("The directories").many().required() },
    mutates: true,
  },
  Cp: {
    does: "Copy files",
    runs: "cp",
    takes: {
      recursive: flag("--recursive", "Directories too"),
      noClobber,
      sources: path("What to copy").many().required(),
      destination: path("The new name, or a directory").required(),
    },
    mutates: true,
    destroys: true,
  },
  Mv: {
    does: "Move or rename files",
    runs: "mv",
    takes: {
      noClobber,
      sources: entry("What to move").many().required(),
      destination: path("The new name, or a directory").required(),
    },
    mutates: true,
    destroys: true,
  },
  Rm: {
    does: "Remove files",
    runs: "rm",
    takes: {
      recursive: flag("--recursive", "Directories and all in them"),
      force: flag("--force", "A missing file is no error"),
      paths: entry("What to remove").many().required(),
    },
    mutates: true,
    destroys: true,
  },
  Ln: {
    does: "Make a symbolic link",
    runs: "ln --symbolic --relative",
    takes: { target: path("What it points to").required(), link: entry("The link").required() },
    mutates: true,
  },
  Chmod: {
    does: "Change the modes of files",
    runs: "chmod",
    takes: {
      recursive: flag("--recursive", "All in directories too"),
      mode: name("The mode, such as 755 or a+x").required(),
      paths: path("The files").many().required(),
    },
    mutates: true,
  },
});
