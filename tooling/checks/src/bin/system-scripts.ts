import { conclude } from "../conclude.ts";
import { checkScripts } from "../system-scripts.ts";

const given = process.argv.slice(2);
const { found, accepted, parsed, faults } = checkScripts(given.length > 0 ? given : ["/usr/bin", "/usr/share"]);
console.log(`${found} shell scripts; bash -n accepts ${accepted}; ${parsed} of those parse`);
conclude("system scripts", accepted === 0 ? ["no script was found"] : faults);
