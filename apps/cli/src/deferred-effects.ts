// Stands in for `@x/permit/effects` in the bundle, so that only a check loads the declarations of effects.
type Effects = typeof import("./effects.ts");

/** The build fills this in. */
declare function loadModule(specifier: "./effects.mjs"): Effects;

export const checkEffects: Effects["checkEffects"] = (...args) => loadModule("./effects.mjs").checkEffects(...args);
