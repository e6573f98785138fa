"""subprocess and os.system, as commands of the shell. A command runs whole, once its input is complete."""

import atexit
import io
import math
import os
import subprocess
import sys

from _nacre_host import request

STREAMS = ("stdin", "stdout", "stderr")
# In the order of their making. Each runs when it is waited for, or else when Python exits.
unstarted = {}


class Input(io.BytesIO):
    def close(self):
        """The command has yet to read it."""


class Popen:
    def __init__(self, args, bufsize=-1, executable=None, stdin=None, stdout=None, stderr=None, *,
                 shell=False, cwd=None, env=None, text=None, universal_newlines=None, encoding=None, errors=None,
                 close_fds=True, start_new_session=False, **others):
        for name, value in others.items():
            if value:
                raise NotImplementedError(f"subprocess: {name} is not supported")
        words = [os.fsdecode(word) for word in ([args] if isinstance(args, (str, bytes, os.PathLike)) else args)]
        argv = ["/bin/sh", "-c", *words] if shell else words
        self.args = args
        self.pid = self.returncode = None
        self._argv = [os.fsdecode(executable), *argv[1:]] if executable else argv
        self._cwd = os.path.abspath(os.fsdecode(cwd or "."))
        self._env = [[os.fsdecode(name), os.fsdecode(value)] for name, value in (os.environ if env is None else env).items()]
        self._targets = (stdin, stdout, stderr)
        self._coding = (encoding or "utf-8", errors) if text or universal_newlines or encoding or errors else None
        self._input = Input()
        self._outputs = [None, None]
        self.stdin = self._wrap(self._input) if stdin == subprocess.PIPE else None
        unstarted[self] = None
        if stdout is None and stderr is None and not self.stdin and sys._getframe(1).f_globals is not vars(subprocess):
            # The script may never wait for it, and its output belongs before what the script prints next.
            self.wait()

    def _wrap(self, stream):
        return io.TextIOWrapper(stream, *self._coding, write_through=True) if self._coding else stream

    def _read_input(self):
        source = self._targets[0]
        if source in (None, subprocess.PIPE, subprocess.DEVNULL):
            return self._input.getvalue()
        if isinstance(source, int):
            source = open(source, "rb", closefd=False)
        return getattr(source, "buffer", source).read()

    def _deliver(self, target, data):
        if target == subprocess.PIPE:
            return self._wrap(io.BytesIO(data))
        if target not in (None, subprocess.DEVNULL, subprocess.STDOUT):
            os.write(target if isinstance(target, int) else target.fileno(), data)
        return None

    def wait(self, timeout=None):
        unstarted.pop(self, None)
        if self.returncode is not None:
            return self.returncode
        inherited = [name for name, target in zip(STREAMS, self._targets) if target is None]
        merged = self._targets[2] == subprocess.STDOUT
        ms = None if timeout is None else max(0, math.ceil(timeout * 1000))
        self.returncode = 127
        try:
            ending, output = request("run", self._argv, self._cwd, self._env, inherited, ms, merged, data=self._read_input())
        except OSError as error:
            error.filename = self._argv[0]
            raise
        self.pid = ending["pid"]
        self.returncode = -9 if ending["timedOut"] else ending["status"]
        parts = (output[: ending["stdoutSize"]], output[ending["stdoutSize"] :])
        self._outputs = [self._deliver(target, part) for target, part in zip(self._targets[1:], parts)]
        if ending["timedOut"]:
            raise subprocess.TimeoutExpired(self.args, timeout, *parts)
        return self.returncode

    def poll(self):
        return self.wait()

    @property
    def stdout(self):
        self.wait()
        return self._outputs[0]

    @property
    def stderr(self):
        self.wait()
        return self._outputs[1]

    def communicate(self, input=None, timeout=None):
        if input:
            self.stdin.write(input)
        self.wait(timeout)
        return tuple(stream and stream.read() for stream in self._outputs)

    def kill(self):
        if self.returncode is None:
            self.returncode = -9

    terminate = kill

    def __enter__(self):
        return self

    def __exit__(self, *failure):
        self.wait()

    __class_getitem__ = classmethod(lambda cls, item: cls)


def system(command):
    return Popen(command, shell=True).wait() << 8


def run_unstarted():
    for command in list(unstarted):
        command.wait()


def install():
    atexit.register(run_unstarted)
    subprocess.Popen = Popen
    os.system = system
