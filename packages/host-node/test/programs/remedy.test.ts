import { expect, test } from "vitest";
import { remedyFor } from "../../src/programs/sandbox/remedy.ts";

const appArmor = { "/proc/sys/kernel/apparmor_restrict_unprivileged_userns": "1" };

test.each([
  [{ "/proc/sys/kernel/unprivileged_userns_clone": "0" }, /kernel.unprivileged_userns_clone=1 \| sudo tee/],
  [{ "/proc/sys/user/max_user_namespaces": "0", "/.dockerenv": "" }, /container's host, run .*max_user_namespaces=/],
  [appArmor, /run `echo 'abi <abi\/4.0>, profile nacre-bwrap "\/opt\/b w" flags=\(unconfined\) \{ userns, \}'/],
  [{ ...appArmor, "/etc/apparmor.d/bwrap-userns-restrict": "" }, /apparmor_parser -R .*apparmor_parser -r/],
  [{ "/.dockerenv": "" }, /seccomp=unconfined .*systempaths=unconfined$/],
  [{ ...appArmor, "/run/.containerenv": "" }, /unmask=ALL.*apparmor_restrict_unprivileged_userns=0/],
  [{ "/proc/self/mountinfo": "1 2 0:3 / /run/secrets/kubernetes.io/serviceaccount ro" }, /procMount: Unmasked/],
  [{ "/proc/self/status": "Seccomp:\t2" }, /start it outside/],
  [{}, /needs unprivileged user namespaces/],
])("the remedy on a machine with %j", (files, remedy) => {
  expect(remedyFor("bwrap: Permission denied", "/opt/b w", (path) => files[path])).toMatch(remedy);
});
