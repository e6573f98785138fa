import { type Process, type Task, userId } from "@x/kernel";
import { defineUtility, Failure, flag, quote, requireOperands, unsupported, warn } from "@x/utility";
import { ownerId, ownerName } from "../files/describe.ts";

export const whoami = defineUtility({
  name: "whoami",
  summary: "print the user's name",
  usage: "[OPTION]...",
  options: {},
  *run(process, _options, operands) {
    requireOperands(operands, 0, 0);
    yield* process.stdout.write(`${process.user.name}\n`);
    return 0;
  },
});

export const id = defineUtility({
  name: "id",
  summary: "print the ids of users and their groups",
  usage: "[OPTION]... [USER]...",
  options: {
    ignored: flag("-a", "ignored"),
    group: flag("-g, --group", "print only the group"),
    groups: flag("-G, --groups", "print only the list of groups"),
    name: flag("-n, --name", "print names instead of numbers, with -ugG"),
    real: flag("-r, --real", "print the real ids, which are also the effective ones, with -ugG"),
    user: flag("-u, --user", "print only the user"),
    zero: flag("-z, --zero", "end entries with NUL, with -ugG"),
    context: unsupported("-Z, --context", "there are no security contexts"),
  },
  run(process, { group, groups, name, real, user, zero }, operands) {
    const choices = [group, groups, user].filter(Boolean).length;
    if (choices > 1) throw new Failure('cannot print "only" of more than one choice');
    if (choices === 0 && (name || real)) throw new Failure("cannot print only names or real IDs in default format");
    if (choices === 0 && zero) throw new Failure("option --zero not permitted in default format");
    return describeUsers(process, operands, (number, word) => {
      const both = `${number}(${word})`;
      return choices === 0
        ? `uid=${both} gid=${both} groups=${both}\n`
        : `${name ? word : number}${zero ? "\0" : "\n"}`;
    });
  },
});

export const groups = defineUtility({
  name: "groups",
  summary: "print the groups that users are in",
  usage: "[OPTION]... [USERNAME]...",
  options: {},
  run: (process, _options, users) =>
    describeUsers(process, users, (_number, name) => (users.length > 0 ? `${name} : ${name}\n` : `${name}\n`)),
});

function* describeUsers(
  process: Process,
  users: readonly string[],
  describe: (id: number, name: string) => string,
): Task<number> {
  let status = 0;
  for (const user of users.length > 0 ? users : [process.user.name]) {
    const number = ownerId(process, user);
    if (number === 0 || number === userId) yield* process.stdout.write(describe(number, ownerName(process, number)));
    else {
      yield* warn(process, `${quote(user)}: no such user`);
      status = 1;
    }
  }
  return status;
}
