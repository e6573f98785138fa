import { probes } from "../probes.ts";

const [name, args] = JSON.parse(process.argv[2]!) as [keyof typeof probes, unknown[]];
console.log(JSON.stringify(await Reflect.apply(probes[name], undefined, args)));
