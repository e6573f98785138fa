import { each, eachPath, gather, isOnTrail, streaming, tracking } from "../engine/filter.ts";
import { type Builtins, definitions, pure } from "../engine/library.ts";
import { asPath, getPath, index } from "../values/access.ts";
import { Draft, deletePaths } from "../values/draft.ts";

export const pathBuiltins: Builtins = {
  "path/1": ({ machine }, target) =>
    streaming((input, trail, frame, emit) => eachPath(machine, target, input, frame, (path) => emit(path, trail))),
  "getpath/1": ({ machine }, paths) => {
    const { direct } = paths;
    return tracking(
      (input, trail, frame, emit) =>
        each(machine, paths, input, undefined, frame, (path) => {
          let [value, place] = [input, trail];
          for (const key of asPath(path)) {
            const from = value;
            value = index(from, key, machine.budget);
            if (place && isOnTrail(from, place)) place = { parent: place, key, value };
          }
          emit(value, place);
        }),
      direct && ((input, frame) => getPath(input, asPath(direct(input, frame)), machine.budget)),
    );
  },
  "setpath/2": pure((input, budget, path, value) => new Draft(budget).set(input, asPath(path), value)),
  "delpaths/1": pure((input, budget, paths) => deletePaths(input, paths, budget)),
  "del/1": ({ machine }, target) =>
    streaming((input, trail, frame, emit) =>
      gather(
        machine,
        (keep) => eachPath(machine, target, input, frame, keep),
        (paths) => emit(deletePaths(input, paths, machine.budget), trail),
      ),
    ),
  ...definitions(`
    def paths: path(.[]? | ..);
    def paths(test): path(.[]? | .. | select(test));
    def pick(target): . as $whole | reduce path(target) as $path (null; setpath($path; $whole | getpath($path)));
    def map_values(change): .[] |= change;
    def walk(change): def visit: (type as $kind | if $kind == "array" then map(visit) elif $kind == "object" then .[] |= visit end) | change; visit;
    def tostream: def events($at): if any(.[]?; true) then keys_unsorted as $keys | ($keys[] as $key | .[$key] | events($at + [$key])), [$at + $keys[-1:]] else [$at, .] end; events([]);
    def fromstream(events): foreach events as $event ([null, false]; (if .[1] then null else .[0] end) as $sofar | ($event[0] | length) as $depth | if ($event | length) > 1 then [($sofar | setpath($event[0]; $event[1])), $depth == 0] else [$sofar, $depth == 1] end; select(.[1])[0]);
    def truncate_stream(events): . as $depth | null | events | select(.[0] | length > $depth) | .[0] |= .[$depth:];
  `),
};
