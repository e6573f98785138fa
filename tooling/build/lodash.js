// What chevrotain uses of lodash, for the arguments that it passes: arrays and plain objects, never a path or a string.

export const { assign, keys, values } = Object;
export const { isArray } = Array;

export const noop = () => {};
export const isFunction = (value) => typeof value === "function";
export const isObject = (value) => Object(value) === value;
export const isRegExp = (value) => value instanceof RegExp;
export const isString = (value) => typeof value === "string";
export const isUndefined = (value) => value === undefined;
export const isEmpty = (value) => listOf(value).length === 0;

export const has = (object, key) => isObject(object) && Object.hasOwn(object, key);
export const clone = (value) => (isArray(value) ? [...value] : { ...value });
export const pickBy = (object, keep) => Object.fromEntries(Object.entries(object).filter(([, value]) => keep(value)));
export const defaults = (object, fallbacks) => ({ ...fallbacks, ...pickBy(object, (value) => value !== undefined) });

export const first = (list) => list[0];
export const last = (list) => list.at(-1);
export const drop = (list, count = 1) => list.slice(count);
export const dropRight = (list) => list.slice(0, -1);
export const compact = (list) => list.filter(Boolean);
export const difference = (list, other) => list.filter((item) => !other.includes(item));
export const flatten = (list) => list.flat();
export const uniq = (list) => [...new Set(list)];

const listOf = (collection) => (isArray(collection) ? collection : values(collection ?? {}));

export const every = (collection, test) => listOf(collection).every(test);
export const some = (collection, test) => listOf(collection).some(test);
export const includes = (collection, item) => listOf(collection).includes(item);
export const map = (collection, change) => listOf(collection).map(change);
export const flatMap = (collection, change) => listOf(collection).flatMap(change);
export const reduce = (collection, step, initial) => listOf(collection).reduce(step, initial);

export function forEach(collection, visit) {
  for (const key of isArray(collection) ? collection.keys() : keys(collection ?? {})) {
    if (visit(collection[key], key) === false) return;
  }
}
