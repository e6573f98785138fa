// The table of utilities. Those that are exported as they are load at the start, and the `lazy` ones on first use.
import { lazy } from "./lazy.ts";

export { compressors } from "./archives/compressors.ts";
export { chmod } from "./files/chmod.ts";
export { cp } from "./files/cp.ts";
export { find } from "./files/find/find.ts";
export { ln } from "./files/ln.ts";
export { ls } from "./files/ls/ls.ts";
export { mkdir } from "./files/mkdir.ts";
export { mv } from "./files/mv.ts";
export { rm } from "./files/rm.ts";
export { rmdir } from "./files/rmdir.ts";
export { touch } from "./files/touch.ts";
export { xargs } from "./files/xargs/xargs.ts";
export { egrep, fgrep, grep } from "./search/grep/grep.ts";
export { sed } from "./sed/sed.ts";
export { basename } from "./system/basename.ts";
export { dirname } from "./system/dirname.ts";
export { echo } from "./system/echo.ts";
export { env } from "./system/env.ts";
export { printenv } from "./system/printenv.ts";
export { printf } from "./system/printf.ts";
export { pwd } from "./system/pwd.ts";
export { sleep } from "./system/sleep.ts";
export { bracket, test } from "./system/test.ts";
export { falseUtility, trueUtility } from "./system/truth.ts";
export { cat } from "./text/cat.ts";
export { cut } from "./text/cut/cut.ts";
export { head } from "./text/ends/head.ts";
export { tail } from "./text/ends/tail.ts";
export { nl } from "./text/nl.ts";
export { seq } from "./text/seq/seq.ts";
export { sort } from "./text/sort/sort.ts";
export { tee } from "./text/tee.ts";
export { tr } from "./text/tr/tr.ts";
export { uniq } from "./text/uniq.ts";
export { wc } from "./text/wc/wc.ts";
export { yes } from "./text/yes.ts";

export const tar = lazy("tar", "make, list and extract tar archives", () => import("./archives/tar/tar.ts"));
export const unzip = lazy("unzip", "list, test and extract zip archives", () => import("./archives/zip/unzip.ts"));
export const zgrep = lazy(
  "zgrep",
  "search files that may be compressed with gzip",
  () => import("./archives/compress/zgrep.ts"),
);
export const zip = lazy("zip", "make and change zip archives", () => import("./archives/zip/zip.ts"));
export const zipinfo = lazy(
  "zipinfo",
  "describe the entries of a zip archive",
  () => import("./archives/zip/zipinfo.ts"),
);

export const apply_patch = lazy(
  "apply_patch",
  "apply a patch in the format of OpenAI's models, wholly or not at all",
  () => import("./changes/apply-patch/apply-patch.ts"),
);
export const cmp = lazy("cmp", "compare two files byte by byte", () => import("./changes/cmp.ts"));
export const diff = lazy("diff", "compare files line by line", () => import("./changes/diff/diff.ts"));
export const patch = lazy("patch", "apply a diff to the files that it names", () => import("./changes/patch/patch.ts"));

export const hexdump = lazy(
  "hexdump",
  "show files in hexadecimal, decimal, octal or as characters",
  () => import("./dumps/hexdump/hexdump.ts"),
);
export const od = lazy("od", "dump files in octal and other formats", () => import("./dumps/od/od.ts"));
export const strings = lazy(
  "strings",
  "print the runs of printable characters in files",
  () => import("./dumps/strings.ts"),
);
export const xxd = lazy("xxd", "make a hexadecimal dump, or turn one back", () => import("./dumps/xxd/xxd.ts"));

export const ed = lazy("ed", "edit a file by commands from standard input", () => import("./ed/ed.ts"));

export const dos2unix = lazy("dos2unix", "turn CRLF line endings into LF", () => import("./encodings/dos2unix.ts"));
export const iconv = lazy("iconv", "convert text from one encoding to another", () => import("./encodings/iconv.ts"));
export const unix2dos = lazy("unix2dos", "turn LF line endings into CRLF", () => import("./encodings/dos2unix.ts"));

export const chgrp = lazy("chgrp", "change the groups of files", () => import("./files/chown.ts"));
export const chown = lazy("chown", "change the owners of files", () => import("./files/chown.ts"));
export const csplit = lazy(
  "csplit",
  "cut a file into pieces at lines that match",
  () => import("./files/split/csplit.ts"),
);
export const dd = lazy("dd", "copy a file block by block", () => import("./files/dd/dd.ts"));
export const df = lazy("df", "show the space that is left for files", () => import("./files/df.ts"));
export const du = lazy("du", "measure the space that files take", () => import("./files/du.ts"));
export const file = lazy("file", "tell what kind of data files hold", () => import("./files/file/file.ts"));
export const install = lazy("install", "copy files and set their modes", () => import("./files/install.ts"));
export const link = lazy("link", "give a file a second name", () => import("./files/link.ts"));
export const mkfifo = lazy("mkfifo", "make named pipes", () => import("./files/mkfifo.ts"));
export const mktemp = lazy(
  "mktemp",
  "make a temporary file or directory, and print its name",
  () => import("./files/mktemp.ts"),
);
export const readlink = lazy("readlink", "print where symbolic links lead", () => import("./files/readlink.ts"));
export const realpath = lazy("realpath", "print resolved, absolute paths", () => import("./files/realpath.ts"));
export const shred = lazy("shred", "overwrite files with random bytes", () => import("./files/shred.ts"));
export const split = lazy(
  "split",
  "cut a file into pieces named xaa, xab and so on",
  () => import("./files/split/split.ts"),
);
export const stat = lazy("stat", "describe files", () => import("./files/stat/stat.ts"));
export const sync = lazy("sync", "wait until writes have reached the filesystem", () => import("./files/sync.ts"));
export const tree = lazy("tree", "draw the contents of directories", () => import("./files/tree/tree.ts"));
export const truncate = lazy("truncate", "shrink or extend files", () => import("./files/truncate.ts"));
export const unlink = lazy("unlink", "remove one name of a file", () => import("./files/link.ts"));

export const bc = lazy("bc", "calculate with numbers of any precision", () => import("./numbers/bc/bc.ts"));
export const expr = lazy("expr", "evaluate an expression", () => import("./numbers/expr/expr.ts"));
export const factor = lazy("factor", "print the prime factors of numbers", () => import("./numbers/factor.ts"));

export const rg = lazy(
  "rg",
  "search directories for a pattern, heeding ignore files",
  () => import("./search/rg/rg.ts"),
);

export const b2sum = lazy("b2sum", "print or check BLAKE2b digests", () => import("./sums/digests.ts"));
export const base32 = lazy("base32", "encode or decode base32", () => import("./sums/base.ts"));
export const base64 = lazy("base64", "encode or decode base64", () => import("./sums/base.ts"));
export const basenc = lazy("basenc", "encode or decode in one of several bases", () => import("./sums/base.ts"));
export const cksum = lazy("cksum", "print or check checksums and digests", () => import("./sums/digests.ts"));
export const md5sum = lazy("md5sum", "print or check MD5 digests", () => import("./sums/digests.ts"));
export const sha1sum = lazy("sha1sum", "print or check SHA1 digests", () => import("./sums/digests.ts"));
export const sha224sum = lazy("sha224sum", "print or check SHA224 digests", () => import("./sums/digests.ts"));
export const sha256sum = lazy("sha256sum", "print or check SHA256 digests", () => import("./sums/digests.ts"));
export const sha384sum = lazy("sha384sum", "print or check SHA384 digests", () => import("./sums/digests.ts"));
export const sha512sum = lazy("sha512sum", "print or check SHA512 digests", () => import("./sums/digests.ts"));
export const sum = lazy("sum", "print 16-bit checksums and counts of blocks", () => import("./sums/checksums.ts"));

export const arch = lazy("arch", "print the hardware's name", () => import("./system/machine.ts"));
export const clear = lazy("clear", "clear the terminal's screen", () => import("./system/terminal.ts"));
export const date = lazy("date", "print a date and time", () => import("./system/date.ts"));
export const getent = lazy(
  "getent",
  "look up users, groups and this machine's names",
  () => import("./system/getent.ts"),
);
export const getopt = lazy("getopt", "put a script's options into a standard form", () => import("./system/getopt.ts"));
export const groups = lazy("groups", "print the groups that users are in", () => import("./system/identity.ts"));
export const hostname = lazy("hostname", "print the host's name", () => import("./system/machine.ts"));
export const id = lazy("id", "print the ids of users and their groups", () => import("./system/identity.ts"));
export const kill = lazy("kill", "send a signal to processes of the session", () => import("./system/kill.ts"));
export const nice = lazy("nice", "run a command at a lower priority", () => import("./system/wrappers.ts"));
export const nohup = lazy("nohup", "run a command that ignores HUP", () => import("./system/wrappers.ts"));
export const nproc = lazy("nproc", "print the number of processors", () => import("./system/machine.ts"));
export const pgrep = lazy("pgrep", "find the session's processes by name", () => import("./system/pgrep.ts"));
export const pkill = lazy("pkill", "signal the session's processes by name", () => import("./system/pgrep.ts"));
export const ps = lazy("ps", "list the session's processes", () => import("./system/ps.ts"));
export const stdbuf = lazy("stdbuf", "run a command with its buffering changed", () => import("./system/wrappers.ts"));
export const time = lazy("time", "run a command and report how long it took", () => import("./system/time.ts"));
export const timeout = lazy(
  "timeout",
  "run a command, and signal it if it takes too long",
  () => import("./system/timeout.ts"),
);
export const tput = lazy(
  "tput",
  "print a terminal's control sequences and sizes",
  () => import("./system/terminal.ts"),
);
export const tty = lazy(
  "tty",
  "print the terminal of standard input, which never is one",
  () => import("./system/machine.ts"),
);
export const uname = lazy("uname", "describe the system", () => import("./system/machine.ts"));
export const uuidgen = lazy("uuidgen", "print a new, random UUID", () => import("./system/uuidgen.ts"));
export const which = lazy("which", "print the files that commands would run", () => import("./system/which.ts"));
export const whoami = lazy("whoami", "print the user's name", () => import("./system/identity.ts"));

export const column = lazy(
  "column",
  "set a list in columns, or line up a table",
  () => import("./text/column/column.ts"),
);
export const comm = lazy("comm", "compare two sorted files line by line", () => import("./text/comm.ts"));
export const envsubst = lazy(
  "envsubst",
  "put the values of environment variables into text",
  () => import("./text/envsubst.ts"),
);
export const expand = lazy("expand", "turn tabs into spaces", () => import("./text/expand.ts"));
export const fmt = lazy("fmt", "fill paragraphs to a width", () => import("./text/fmt/fmt.ts"));
export const fold = lazy("fold", "break lines at a width", () => import("./text/fold.ts"));
export const join = lazy(
  "join",
  "join the lines of two sorted files on a common field",
  () => import("./text/join/join.ts"),
);
export const less = lazy("less", "print files", () => import("./text/pagers.ts"));
export const more = lazy("more", "print files, each under its name", () => import("./text/pagers.ts"));
export const numfmt = lazy(
  "numfmt",
  "convert numbers to or from forms such as 1.5K",
  () => import("./text/numfmt/numfmt.ts"),
);
export const paste = lazy("paste", "put the lines of files side by side", () => import("./text/paste.ts"));
export const pr = lazy("pr", "set files in pages or columns", () => import("./text/pr/pr.ts"));
export const rev = lazy("rev", "reverse the characters of each line", () => import("./text/rev.ts"));
export const shuf = lazy("shuf", "print lines in a random order", () => import("./text/shuf.ts"));
export const tac = lazy("tac", "print each file's lines, last first", () => import("./text/tac.ts"));
export const tsort = lazy(
  "tsort",
  "order items so that the first of each pair comes before the second",
  () => import("./text/tsort.ts"),
);
export const unexpand = lazy("unexpand", "turn spaces into tabs", () => import("./text/expand.ts"));
