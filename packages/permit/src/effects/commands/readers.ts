import { type Arguments, doubtWord, type Options, readOptions, readStrictly } from "../options.ts";
import type { Describer, Describers, Scene } from "../scene.ts";
import { anyWord, known, mayBeOption, mayStartWith, textOf, type Value } from "../values.ts";

/** Reads the arguments of a command that has no way to write or to run anything. An unknown option may name a file. */
export function readLeniently(options: Options, args: readonly Value[], scene: Scene): Arguments {
  const read = readOptions(`--help --version ${options}`, args, scene);
  if (read.stranger) scene.reads(anyWord(read.stranger.written));
  return read;
}

function reader(options: Options, listing?: true): Describer {
  return (args, scene) => {
    for (const file of readLeniently(options, args, scene).operands) scene.reads(file, listing);
  };
}

function lister(options: Options): Describer {
  return (args, scene) => {
    const { operands } = readLeniently(options, args, scene);
    for (const file of operands.length > 0 ? operands : [known(".")]) scene.lists(file);
  };
}

/** For a command that touches no file, whatever it is given. */
export const harmless: Describer = () => {};

/** For a command whose second operand is where its output goes. */
function filter(options: Options, stopsAtOperand = false): Describer {
  return (args, scene) => {
    const { operands, isPermuted } = readStrictly(options, args, scene, stopsAtOperand);
    if (isPermuted) scene.cautions("an option after a file may be taken for the output");
    const [input, ...outputs] = operands;
    if (input) scene.reads(input);
    for (const output of input?.isMany ? operands : outputs) scene.printsTo(output);
  };
}

function strictReader(options: Options): Describer {
  return (args, scene) => {
    for (const file of readStrictly(options, args, scene).operands) scene.reads(file);
  };
}

/** For a command that only reads in nacre, while its namesake on a host may be a script, a pager or another program. */
export function unproven(options: Options): Describer {
  return (args, scene) => {
    scene.cautions("what it does on a host is not declared");
    strictReader(options)(args, scene);
  };
}

const ends = "-qvz0123456789 -cn= --bytes= --lines= --quiet --silent --verbose --zero-terminated";
const checksum = reader("-btz --binary --text --tag --zero");
const base = reader("-di -w= --decode --ignore-garbage --wrap=");

export const readers: Describers = {
  ...Object.fromEntries(
    ["arch", "basename", "dirname", "expr", "factor", "groups", "id", "nproc", "seq", "sleep", "tr", "tty", "uname"]
      .concat(["which", "whoami", "yes"])
      .map((name) => [name, harmless]),
  ),
  ...Object.fromEntries(
    ["b2", "md5", "sha1", "sha224", "sha256", "sha384", "sha512"].map((name) => [`${name}sum`, checksum]),
  ),
  ...Object.fromEntries(
    ["bzcat", "clear", "envsubst", "getent", "less", "more", "sum", "tput", "uuidgen", "xzcat", "zcat", "zipinfo"]
      .concat("zstdcat")
      .map((name) => [name, unproven("")]),
  ),
  bc: unproven("-lq"),
  iconv: unproven("-c -ft= -o>"),
  numfmt: unproven("-d= --field= --format= --from= --padding= --suffix= --to="),
  pr: unproven("-mt0123456789 -lw= -ns?"),
  zgrep: unproven("-cEFhHilnovw -ABC="),
  base32: base,
  base64: base,
  cat: reader("-AbeEnstTuv --number --number-nonblank --show-all --show-ends --show-tabs --squeeze-blank"),
  cksum: reader(""),
  cmp: reader("-bls -in= --quiet --silent --verbose --bytes="),
  column: reader("-tx -cso= --table --separator= --output-separator="),
  comm: reader("-123z --check-order --nocheck-order --total --output-delimiter="),
  cut: reader(
    "-nsz -bcdf= --bytes= --characters= --delimiter= --fields= --complement --only-delimited --output-delimiter=",
  ),
  expand: reader("-i -t= --tabs="),
  fmt: reader("-cstu -gpw= --width="),
  fold: reader("-bs -w= --spaces --width="),
  head: reader(ends),
  hexdump: reader("-bcCdovx -ens="),
  join: reader("-iz -12aejotv= --header --nocheck-order"),
  nl: reader("-p -bdfhilnsvw="),
  od: reader("-abcdfilosvx -AjNt= -w?"),
  paste: reader("-sz -d= --serial --delimiters="),
  rev: reader(""),
  tac: reader("-br -s="),
  tail: reader(`${ends} -fF`),
  tsort: reader(""),
  unexpand: reader("-a -t= --tabs="),
  wc: reader("-clmwL --bytes --chars --lines --words --max-line-length"),

  df: lister("-ahHiklPT -Btx= --human-readable --total"),
  du: lister("-0abchkmsSx -Bdt= --all --apparent-size --exclude= --human-readable --max-depth= --summarize --total"),
  ls: lister(`-1aAbBcCdfFgGhiklmnNopqQrRsStuUvxX -ITw= --all --almost-all --classify? --color? --directory --full-time
    --group-directories-first --human-readable --ignore= --recursive --reverse --sort= --time-style=`),
  readlink: lister("-efmnqsvz --canonicalize"),
  realpath: lister("-eLmPqsz --relative-to= --relative-base="),
  stat: lister("-Lt -c= --dereference --format= --printf= --terse"),

  diff(args, scene) {
    const options = `-abBcdeEiNpqrstTuwyZ0123456789 -CFIUWx= --brief --color? --context? --exclude= --ignore-all-space
      --ignore-blank-lines --ignore-case --ignore-space-change --label= --new-file --recursive --side-by-side
      --strip-trailing-cr --suppress-common-lines --text --unified? --width=`;
    for (const file of readStrictly(options, args, scene).operands) scene.reads(file, true);
  },
  file: strictReader("-bhikLN --brief --dereference --mime --mime-encoding --mime-type"),
  shuf: strictReader("-rz -in= -o> --head-count= --input-range= --output>"),
  sort: strictReader(`-bcCdfghiMmnRrsuVz -kSt= -o> --check --field-separator= --human-numeric-sort --ignore-case --key=
    --numeric-sort --output> --reverse --stable --unique --version-sort --zero-terminated`),
  uniq: filter("-cdDiuz -fsw= --count --ignore-case --repeated --unique"),

  /** It reads a word that starts with `@` as a file of more options. */
  strings(args, scene) {
    for (const word of args) if (mayStartWith(word, "@")) doubtWord(word, scene);
    strictReader("-af -nt=")(args, scene);
  },

  /** It goes by an option's first letter, and takes a value from the next word only if that letter stands alone. */
  xxd(args, scene) {
    const odd = args.find((word) => mayBeOption(word) && !/^-([abipru]|ps|[cgls]\d*|\d+)$/.test(textOf(word) ?? ""));
    if (odd) doubtWord(odd, scene);
    filter("-abipru -cgls=", true)(
      args.map((word) => (textOf(word) === "-ps" ? known("-p") : word)),
      scene,
    );
  },

  /** It takes an option's value from the next word even in the middle of a cluster, so a cluster holds no such option. */
  tree(args, scene) {
    const odd = args.find((word) => /^-(?!-).*[LIPo]/.test(word.prefix) && word.prefix.length > 2);
    if (odd) doubtWord(odd, scene);
    const options = "-aCdDfFhinpstuJ -LIP= -o> --dirsfirst --du --gitignore --noreport --prune";
    const { operands } = readStrictly(options, args, scene);
    for (const file of operands.length > 0 ? operands : [known(".")]) scene.lists(file);
  },

  /** Any operand but a format sets the clock. */
  date(args, scene) {
    const { operands } = readStrictly("-Ru -d= -I? --date= --iso-8601? --rfc-3339= --utc", args, scene);
    for (const word of operands) if (!word.prefix.startsWith("+")) doubtWord(word, scene);
  },

  hostname(args, scene) {
    for (const word of readStrictly("-s", args, scene).operands) doubtWord(word, scene);
  },

  jq(args, scene) {
    const rest: Value[] = [];
    for (let index = 0; index < args.length; index++) {
      const name = textOf(args[index]) ?? "";
      const pair = /^--(arg|argjson|rawfile|slurpfile)$/.test(name) ? args.slice(index + 1, index + 3) : [];
      const isPair = pair.length === 2 && !pair.some(({ isMany }) => isMany) && !rest.some(hidesNextWord);
      if (isPair && name.endsWith("file")) scene.reads(pair[1]!);
      if (isPair) index += 2;
      else rest.push(args[index]!);
    }
    const options = `-aCcejMnRrSs --ascii-output --compact-output --exit-status --indent= --join-output --null-input
      --raw-input --raw-output --slurp --sort-keys --tab`;
    const [program = known("."), ...files] = readLeniently(options, rest, scene).operands;
    const text = textOf(program);
    if (text === undefined || /(?<!\.)(import|include|modulemeta)/.test(text)) scene.reads(anyWord(program.written));
    if (text === undefined || /(?<!\.)(env|ENV)/.test(text)) scene.cautions("it may show the environment");
    for (const file of files) scene.reads(file);
  },

  printenv: (_, scene) => scene.cautions("it shows the environment"),
  ps: (_, scene) => scene.cautions("it shows other processes' arguments"),
  pgrep: (_, scene) => scene.cautions("it shows other processes' arguments"),
};

function hidesNextWord(word: Value): boolean {
  return ["--", "--indent"].includes(textOf(word) ?? "");
}
