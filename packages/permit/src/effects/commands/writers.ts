import { type Options, readStrictly } from "../options.ts";
import type { Describer, Describers } from "../scene.ts";
import { anyWord, known, mayBeOption, restOf, textOf } from "../values.ts";
import { unproven } from "./readers.ts";

/** For a command that changes its operands, but for the first `skipped`. */
function writer(options: Options, skipped = 0): Describer {
  return (args, scene) => {
    const { operands, has } = readStrictly(options, args, scene);
    const isTree = has("-r", "-R", "--recursive");
    for (const file of operands.slice(operands[0]?.isMany ? 0 : skipped)) scene.writes(file, isTree);
  };
}

/** For a command whose last operand, or `-t`, is where the others go. */
function placer(options: Options, sources: "read" | "moved" | "named"): Describer {
  return (args, scene) => {
    const { operands, valuesOf } = readStrictly(`-fnvT -t= --force --verbose ${options}`, args, scene);
    const [directory] = valuesOf("-t");
    const others = directory || operands.length === 1 ? operands : operands.slice(0, -1);
    scene.writes(directory ?? (operands.length > 1 ? operands.at(-1)! : known(".")), true);
    for (const source of sources === "named" ? [] : others) {
      if (sources === "moved") scene.writes(source, true);
      scene.reads(source, true);
    }
  };
}

/** For a command that makes files whose names only it knows. */
const maker: Describer = (_, scene) => scene.writes(anyWord("what it makes"));

const compressor: Describer = (args, scene) => {
  const { operands, has } = readStrictly("-cdfkltv0123456789 --decompress --keep --stdout", args, scene);
  if (has("-c", "-l", "-t", "--stdout") || operands.length === 0) scene.cautions("it may read files of another name");
  else maker(args, scene);
  for (const file of operands) scene.reads(file);
};

const attributes = writer("-cfhRv --recursive", 1);

export const writers: Describers = {
  rm: writer("-dfiIrRv --dir --force --recursive --verbose"),
  rmdir: writer("-v --verbose"),
  unlink: writer(""),
  shred: writer("-fuvz -n="),
  mkdir: writer("-pv -m= --parents --verbose"),
  mkfifo: writer("-m="),
  touch: writer("-achm -dt= --no-create"),
  truncate: writer("-c -s= --size="),
  chgrp: attributes,
  chown: attributes,
  chmod: (args, scene) =>
    attributes(
      args.map((word) => (/^-[rwx]+$/.test(word.prefix) ? restOf(word, 1) : word)),
      scene,
    ),
  cp: placer("-adiLpPrRu --archive --recursive", "read"),
  install: placer("-Dp -m=", "read"),
  mv: placer("-iu", "moved"),
  ln: placer("-irs --symbolic", "named"),
  link: placer("", "named"),
  dos2unix: writer("-kq"),
  unix2dos: writer("-kq"),
  mktemp: maker,
  split: maker,
  csplit: maker,
  patch: maker,
  zip: maker,
  ...Object.fromEntries(
    ["gzip", "gunzip", "bzip2", "bunzip2", "xz", "unxz", "zstd", "unzstd"].map((name) => [name, compressor]),
  ),

  apply_patch(args, scene) {
    const patch = args.length === 0 ? scene.input() : textOf(args[0]);
    const headings = [
      ...(patch ?? "").matchAll(/^[^\S\n]*\*\*\* (Add File|Delete File|Update File|Move to): (.*\S)/gm),
    ];
    if (headings.length === 0) scene.writes(anyWord("what the patch names"));
    for (const [, kind, path] of headings) {
      if (kind === "Update File" || kind === "Delete File") scene.reads(known(path!));
      scene.writes(known(path!));
    }
  },

  tee(args, scene) {
    for (const file of readStrictly("-ai --append", args, scene).operands) scene.printsTo(file);
  },

  dd(args, scene) {
    for (const word of args) {
      if (word.prefix.startsWith("of=")) scene.printsTo(restOf(word, 3));
      else if (word.prefix.startsWith("if=")) scene.reads(restOf(word, 3));
      if (!/^(if|of|bs|count|skip|status)=/.test(word.prefix) || word.isMany)
        scene.doubts(`what ${word.written} does is not declared`);
    }
  },

  tar(args, scene) {
    const [mode = known(""), archive] = args;
    const isListing = /^-?[vzjJ]*t[vzjJ]*f$/.test(textOf(mode) ?? "") && archive && !args.slice(1).some(mayBeOption);
    if (/^(--extract|--create|-?[a-zA-Z]*[xcru][a-zA-Z]*)$/.test(textOf(mode) ?? "")) maker(args, scene);
    if (isListing) unproven("")([archive], scene);
    else scene.doubts("an archive decides what tar touches");
  },

  unzip(args, scene) {
    const { operands, has, stranger } = readStrictly("-lopqtv -d=", args, scene, true);
    if (has("-l", "-p", "-t", "-v")) unproven("")(operands.slice(0, 1), scene);
    else if (!stranger) maker(args, scene);
  },

  yq(args, scene) {
    const options = "-eiNnPr -Iop= --inplace --input-format= --output-format=";
    const { operands, has } = readStrictly(options, args, scene);
    const [expression, ...files] = operands.slice(/^(e|ea|eval|eval-all)$/.test(textOf(operands[0]) ?? "") ? 1 : 0);
    scene.cautions("two programs have this name");
    if (expression && /load|system|eval/.test(textOf(expression) ?? "eval"))
      scene.doubts("its expression may open other files");
    for (const file of files.length > 0 ? files : operands) {
      scene.reads(file);
      if (has("-i", "--inplace")) scene.writes(file);
    }
  },
};
