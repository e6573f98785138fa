import { subjects } from "../subjects.ts";
import { holdTrial } from "../trial.ts";

const [name, modules, top] = process.argv.slice(2);
try {
  await holdTrial(subjects.find((subject) => subject.name === name)!, modules!, top!);
  process.exit(0);
} catch (error) {
  console.error((error as Error).message.slice(0, 2000));
  process.exit(1);
}
