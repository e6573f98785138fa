import { accessLog, type Files, makeFiles } from "./files.ts";

/** `large` has a log of 6 MB, a table of 20,000 rows and a tree of 2,000 files. `small` has a two-hundredth of each. */
export function utilityFiles(size: "small" | "large", scale: number): Files {
  const share = size === "small" ? 1 / 200 : scale;
  const files = makeFiles(share);
  const lines = (count: number, make: (index: number) => string): string =>
    Array.from({ length: count * share }, (_, index) => `${make(index)}\n`).join("");
  const key = (index: number): string => `k${`${index}`.padStart(7, "0")}`;
  return {
    ...files,
    "short.log": accessLog(10_000 * share),
    "left.txt": lines(100_000, (index) => `${key(2 * index)} left${index % 89}`),
    "right.txt": lines(100_000, (index) => `${key(3 * index)} right${index % 97} x`),
    "numbers.txt": lines(50_000, (index) => `${(index * 7919) % 1_000_003}`),
    "edges.txt": lines(20_000, (index) => `n${index} n${index + 1}`),
    "patterns.txt": lines(400, (index) => `/orders/${(index * 7) % 999}" [25]0`),
    "addresses.txt": lines(1000, (index) => `10.0.${index % 16}.${(index * 13) % 250} `),
    "tabs.txt": lines(50_000, (index) => `${index}\tsome words\t\tand $HOME more        here`),
    "names.txt": `${Object.keys(files)
      .filter((path) => path.startsWith("src/"))
      .join("\n")}\n`,
  };
}

const text = {
  base32: "base32 access.log | tail -n 2",
  base64: "base64 access.log | tail -n 2",
  "base64-d": "base64 access.log | base64 -d | tail -n 2",
  basenc: "basenc --base16 access.log | tail -n 2",
  cat: "cat -A access.log | tail -n 2",
  cmp: "cp access.log copy.log; echo x >> copy.log; cmp access.log copy.log; echo $?",
  column: "column -t -s, small.csv | tail -n 2",
  comm: "comm -3 left.txt right.txt | tail -n 2",
  csplit: "csplit -f part access.log '/:23:59/' '{3}' 2>&1 | tail -n 2",
  cut: "cut -c 5-20,30- access.log | tail -n 2",
  dd: "dd if=access.log bs=4k conv=ucase status=none | tail -n 2",
  "diff-r": "diff -r src/m0 src/m0/ && diff left.txt <(sed '0~99d' left.txt) | tail -n 2",
  dos2unix: "unix2dos < access.log | dos2unix | tail -n 2",
  ed: "printf '%s\\n' ',s/GET/get/' '$p' Q | ed -s short.log",
  envsubst: "HOME=/h envsubst < tabs.txt | tail -n 2",
  expand: "expand tabs.txt | tail -n 2",
  fmt: "fmt -w 60 prose.txt | tail -n 2",
  fold: "fold -w 30 -s access.log | tail -n 2",
  "grep-oP": `grep -oP '(?<=/api/)\\w+/\\d+(?=")' access.log | tail -n 2`,
  "grep-oP-K": `grep -oP '" \\K\\d{3}' access.log | tail -n 2`,
  "grep-oE": "egrep -o '[0-9]+\\.[0-9]+\\.[0-9]+\\.[0-9]+' access.log | tail -n 2",
  "grep-f": "grep -c -f patterns.txt access.log",
  "grep-Ff": "fgrep -c -f addresses.txt access.log",
  "grep-vxFf": "grep -vxFf left.txt right.txt | tail -n 2",
  "grep-wi": "grep -wi -e post -e put access.log | tail -n 2",
  "grep-C": "grep -n -C2 ' 503 ' access.log | tail -n 2",
  head: "head -n -5 access.log | tail -n 2",
  hexdump: "hexdump -C short.log | tail -n 2",
  iconv: "iconv -f UTF-8 -t UTF-16LE prose.txt | iconv -f UTF-16LE -t UTF-8 | tail -n 2",
  join: "join left.txt right.txt | tail -n 2",
  "join-a": "join -a1 -e none -o 0,1.2,2.2 left.txt right.txt | tail -n 2",
  less: "less access.log | more | tail -n 2",
  nl: "nl -ba access.log | tail -n 2",
  numfmt: "numfmt --to=iec < numbers.txt | tail -n 2",
  od: "od -An -tx1 short.log | tail -n 2",
  paste: "paste -d, left.txt right.txt numbers.txt | tail -n 2",
  patch: "sed '0~99d' left.txt | diff -u left.txt - | patch -s -o - left.txt | tail -n 2",
  pr: "pr -t -2 left.txt | tail -n 2",
  "rg-o": "rg -o '/api/\\w+' access.log | tail -n 2",
  "rg-Ff": "rg -F -f left.txt left.txt | tail -n 2",
  rev: "rev access.log | tail -n 2",
  "sed-n": "sed -n '/POST/{s/ - / /;p}' access.log | tail -n 2",
  "sed-y": "sed 'N;s/\\n/ /;y/abc/xyz/' access.log | tail -n 2",
  shuf: "shuf access.log | wc",
  "sort-n": "sort -nu numbers.txt | tail -n 2",
  "sort-V": "sort -V short.log | tail -n 2",
  split: "split -l 1000 access.log piece; cat piece* | tail -n 2",
  strings: "strings access.log | tail -n 2",
  tac: "tac access.log | tail -n 2",
  tee: "tee one.log two.log < access.log | tail -n 2",
  "tr-d": "tr -d '0-9' < access.log | tail -n 2",
  tsort: "tsort edges.txt | tail -n 2",
  unexpand: "unexpand -a tabs.txt | tail -n 2",
  uniq: "uniq -c -f 4 -w 8 access.log | tail -n 2",
  wc: "wc -L -m prose.txt access.log",
  xxd: "xxd short.log | xxd -r | tail -n 2",
  awk: "gawk '{ n = split($1, a, \".\"); s[a[n]]++ } END { print length(s) }' access.log",
  "awk-join": "awk 'NR == FNR { m[$1] = $2; next } $1 in m { print $1, m[$1] }' left.txt right.txt | tail -n 2",
  "jq-csv": "jq -r '.[] | [.id, .city, .amount] | @csv' orders.json | tail -n 2",
};

const sums = {
  b2sum: "b2sum access.log",
  cksum: "cksum access.log",
  md5sum: "md5sum access.log",
  sha1sum: "sha1sum access.log",
  sha256sum: "sha224sum access.log; sha256sum access.log",
  sha512sum: "sha384sum access.log; sha512sum access.log",
  sum: "sum access.log",
};

const archives = {
  bzip2: "bzip2 -k short.log; bzcat short.log.bz2 | tail -n 2; bunzip2 -f short.log.bz2",
  gunzip: "[ -f log.gz ] || gzip -c access.log > log.gz; zcat log.gz | tail -n 2",
  "gzip-9": "gzip -9 -c short.log | gunzip | tail -n 2",
  xz: "xz -k short.log; xzcat short.log.xz | tail -n 2; unxz -f short.log.xz",
  zstd: "zstd -qf access.log; zstdcat access.log.zst | tail -n 2; unzstd -qf access.log.zst",
  zgrep: "[ -f log.gz ] || gzip -c access.log > log.gz; zgrep -c POST log.gz",
  "tar-x": "mkdir out; tar -cf - src | tar -xf - -C out; ls out/src | wc -l; rm -r out",
  zip: "zip -qr src.zip src; unzip -p src.zip | wc -c; zipinfo -1 src.zip | wc -l; rm src.zip",
};

const files = {
  chmod: "chmod -R g+w src; chown -R $(id -u) src; chgrp -R $(id -g) src; stat -c %a src/m0/f0.ts",
  cp: "cp -r src copy; mv copy moved; ls moved | wc -l; rm -r moved",
  du: "du -ab src | grep -c ts",
  file: "file -b --mime-encoding src/m0/* | tail -n 2",
  "find-printf": "find src -type f -printf '%s %p\\n' | sort -n | tail -n 2",
  "find-exec": "find src -type f -exec grep -l TODO {} + | wc -l",
  install: "install -d made; install -m 644 -t made src/m0/*; shred -n1 -u made/*; rmdir made; echo $?",
  ln: 'mkdir links; ln -s "$PWD"/src/m0/* links; readlink links/* | wc -l; link left.txt hard; unlink hard; rm -r links',
  ls: "ls -lR src | grep -c ts",
  realpath: "xargs realpath --relative-to=. < names.txt | xargs dirname | xargs basename -a | tail -n 2",
  stat: "xargs stat -c '%s %n' < names.txt | tail -n 2",
  touch: "xargs touch < names.txt; truncate -s 1M big; mkfifo fifo; sync big; rm big fifo $(mktemp -p .); echo $?",
  tree: "tree src | tail -n 2",
};

const others = {
  bc: "sed 's/$/ * 3.5 \\/ 7/' numbers.txt | bc -l | tail -n 2",
  date: "sed 's/^/@/' numbers.txt | date -u -f - +%FT%T | tail -n 2",
  expr: "head -n 200 names.txt | while read -r name; do expr length $name + 1; done | tail -n 2",
  factor: "factor < numbers.txt | tail -n 2",
  getopt: "getopt -o ab: -- -a -b 1 $(cat names.txt) | wc",
  printf: "env printf '%08d %s\\n' $(head -n 20000 numbers.txt) | tail -n 2",
  seq: "seq -w $(wc -c < short.log) | tail -n 2",
  "seq-f": "seq -f %.2f 0 0.25 $(wc -l < short.log) | tail -n 2",
  xargs: "xargs -n 200 echo < numbers.txt | tail -n 1",
  yes: "yes | head -n $(wc -c < access.log) | tail -n 2",
};

/** These read no data, and so have one size. */
const queries = {
  system:
    "{ arch; uname -a; hostname; nproc; df .; tty; uuidgen; clear; tput cols; } 2>&1 >/dev/null | tail -n 0; echo $?",
  user: "{ whoami; groups; getent passwd root; printenv; env pwd; which sh; } >/dev/null; echo $?",
  processes: "{ ps; pgrep -P $$ none; pkill -0 -P $$ none; env kill -0 $$; } >/dev/null; echo $?",
  wrappers: "nice nohup stdbuf -oL timeout 5 time -o /dev/null sh -c 'env [ 1 ] && env test 1' 2>&1; echo $?",
  truths: "env true; env false; sleep 0; bash -c 'echo $?'",
};

/** Shell code of kinds that the row `language` has not. */
const scripts = {
  "script-getopts":
    'f(){ local OPTIND o; while getopts ab:c o; do case $o in b) r=$OPTARG;; esac; done; }; while read -r n; do f -a -b "$n" -c; done < names.txt; echo $r',
  "script-regex":
    "n=0; while read -r l; do [[ $l =~ ^([0-9.]+).*\\ ([0-9]+)$ ]] && ((n+=BASH_REMATCH[2])); done < short.log; echo $n",
  "script-printf":
    'while IFS=, read -r a b c; do printf "%-8s %5d %q\\n" "$b" "$c" "$a x"; done < small.csv | tail -n 2',
  "script-mapfile": 'mapfile -t a < left.txt; b=("${a[@]/left/L}"); IFS=,; s="${b[*]:10:5000}"; unset IFS; echo ${#s}',
  "script-split": 'while read -r l; do IFS=" /" read -ra p <<< "$l"; x=${p[-1]}; done < short.log; echo $x',
  "script-eval": 'while read -r k v; do eval "v_$k=\\$v"; r=v_$k; x=${!r}; done < edges.txt; echo $x',
  "script-glob": "n=0; for f in src/*/*.ts; do [ -s $f ] && n=$((n+1)); done; echo $n",
  "script-append": 'while read -r l; do echo "$l" >> grown; done < short.log; wc -l < grown; rm grown',
  "script-characters": "read -r -N 8000 s < short.log; r=; for ((i=0;i<${#s};i++)); do r=${s:i:1}$r; done; echo ${#r}",
  "script-heredoc": "head -n 300 names.txt | while read -r n; do cat <<E\nname: $n\nE\ndone | tail -n 2",
};

export const peerless: Readonly<Record<string, string>> = {
  apply_patch: `{ printf '*** Begin Patch\\n*** Add File: new.txt\\n'; sed 's/^/+/' short.log; echo '*** End Patch'; } | apply_patch; rm new.txt`,
  curl: "curl -s http://localhost/ | tail -n 2",
  wget: "wget -qO- http://localhost/ | tail -n 2",
  "html-to-markdown": "sed 's,.*,<p><b>&</b></p>,' patterns.txt addresses.txt | html-to-markdown | tail -n 2",
  xan: "xan sort -s 1 small.csv | tail -n 2",
  yq: "yq -p json -o yaml '.[0]' orders.json",
};

const withScripts = (table: Record<string, string>, calls: number) =>
  Object.fromEntries(Object.entries(table).map(([name, script]) => [name, { script, calls }]));

const sized = { ...text, ...sums, ...archives, ...files, ...others, ...scripts };

export const utilities = withScripts(sized, 1);
export const smallUtilities = withScripts({ ...sized, ...queries }, 3);
