import { defineUtility, flag, requireOperands, unsupported } from "@x/utility";

export const uuidgen = defineUtility({
  name: "uuidgen",
  summary: "print a new, random UUID",
  usage: "[OPTION]...",
  version: "(nacre, compatible with util-linux) 2.38.1",
  options: {
    random: flag("-r, --random", "make it from random bits (default)"),
    time: unsupported("-t, --time", "use --random"),
    hashed: unsupported("-m, -s, --md5, --sha1", "use --random"),
    namespace: unsupported("-n, --namespace=NAMESPACE", "use --random"),
    name: unsupported("-N, --name=NAME", "use --random"),
  },
  *run(process, _options, operands) {
    requireOperands(operands, 0, 0);
    // A page that is not served securely has no `crypto.randomUUID`.
    const bytes = crypto.getRandomValues(new Uint8Array(16));
    bytes[6] = 0x40 | (bytes[6]! & 0x0f);
    bytes[8] = 0x80 | (bytes[8]! & 0x3f);
    const digits = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
    yield* process.stdout.write(`${digits.replace(/(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-")}\n`);
    return 0;
  },
});
