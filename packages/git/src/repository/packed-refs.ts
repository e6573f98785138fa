import { decode } from "@x/kernel";
import type { Format } from "../cache/files.ts";

export interface PackedRefs {
  /** By name. */
  readonly ids: ReadonlyMap<string, string>;
  /** What each of those ids leads to through tags, if git has recorded that. */
  readonly peeled: ReadonlyMap<string, string>;
}

export const noPackedRefs: PackedRefs = { ids: new Map(), peeled: new Map() };

export const packedRefsFile: Format<PackedRefs> = {
  name: "packed references",
  growth: 4,
  parse(bytes) {
    const text = decode(bytes);
    const isPeeled = /^#.* fully-peeled /.test(text);
    const [ids, peeled] = [new Map<string, string>(), new Map<string, string>()];
    for (const [, id = "", name = "", target = id] of text.matchAll(/^([0-9a-f]{40}) (.+)(?:\n\^([0-9a-f]{40}))?$/gm)) {
      ids.set(name, id);
      if (isPeeled) peeled.set(id, target);
    }
    return { ids, peeled };
  },
};
