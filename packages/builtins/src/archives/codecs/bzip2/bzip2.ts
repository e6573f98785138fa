import { decode } from "@x/kernel";
import type { Codec } from "../codec.ts";
import { decodeBzip2 } from "./decode.ts";
import { encodeBzip2 } from "./encode.ts";

export const bzip2Codec: Codec = {
  recognizes: (start) => /^BZh[1-9]/.test(decode(start)),
  decode: decodeBzip2,
  encode: encodeBzip2,
};
