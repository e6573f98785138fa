"""What the python3 program does, for an interpreter that has already started."""

import builtins
import importlib
import io
import json
import linecache
import math
import os
import pkgutil
import random
import runpy
import site
import sys
import time
import types
import warnings

import _nacre_accounts
import _nacre_borrowed
import _nacre_loop
import _nacre_processes
import _nacre_strftime
import _nacre_threads
from _nacre_host import request

# The standard library comes as source, and compiling it would be most of a short run.
COMMON_MODULES = """
    argparse base64 collections copy csv dataclasses datetime decimal difflib encodings.idna encodings.utf_8_sig enum
    fnmatch fractions functools glob hashlib heapq itertools json.tool logging pathlib pprint re shlex shutil
    statistics string tempfile textwrap tomllib typing unittest urllib.parse uuid _strptime
""".split()


def prepare():
    """Runs once, before the image is saved."""
    sys.dont_write_bytecode = True
    for supplement in (_nacre_accounts, _nacre_borrowed, _nacre_strftime, _nacre_threads):
        supplement.prepare()
    for name in COMMON_MODULES:
        importlib.import_module(name)
    del sys.modules["json.tool"]


def sleep(seconds):
    if seconds < 0:
        raise ValueError("sleep length must be non-negative")
    request("sleep", math.ceil(seconds * 1000))


def open_stream(descriptor, name, unbuffered):
    binary = open(descriptor, "wb" if descriptor else "rb", 0 if unbuffered and descriptor else -1, closefd=False)
    getattr(binary, "raw", binary).name = f"<{name}>"
    errors = "backslashreplace" if name == "stderr" else "surrogateescape"
    # By the line, so that what was printed is not lost when a limit stops the run.
    stream = io.TextIOWrapper(binary, "utf-8", errors, "\n", line_buffering=True, write_through=unbuffered)
    stream.mode = "w" if descriptor else "r"
    setattr(sys, name, stream)
    setattr(sys, f"__{name}__", stream)


def enter(job):
    os.environ.clear()
    os.environ.update(job["env"])
    for descriptor, name in enumerate(("stdin", "stdout", "stderr")):
        open_stream(descriptor, name, job["unbuffered"] or bool(os.environ.get("PYTHONUNBUFFERED")))
    random.seed()
    time.tzset = _nacre_borrowed.tzset
    time.tzset()
    for directory in job["packages"]:
        site.addsitedir(directory)
    time.sleep = sleep
    os.getpid = lambda: job["pid"]
    os._exit = lambda status: request("exit", status)
    _nacre_loop.install()
    _nacre_processes.install()
    sys.excepthook = sys.__excepthook__
    sys.modules["__main__"] = types.ModuleType("__main__")
    sys.modules["__main__"].__builtins__ = builtins
    sys.warnoptions[:] = job["warnings"]
    warnings._processoptions(sys.warnoptions)


def set_path(job, first):
    added = [] if job["isolated"] else [first, *filter(None, os.environ.get("PYTHONPATH", "").split(":"))]
    sys.path[:] = [*added, *filter(None, sys.path)]
    sys.path_importer_cache.pop("", None)
    # A script's own statistics.py comes before the one that is already imported.
    for directory in added:
        for name in COMMON_MODULES + ["random"]:
            if os.path.exists(os.path.join(directory, f"{name}.py")):
                sys.modules.pop(name, None)


def execute(source, name):
    code = compile(source, name, "exec", dont_inherit=True)
    exec(code, vars(sys.modules["__main__"]))


def run_file(job, path):
    if pkgutil.get_importer(path):
        set_path(job, os.path.abspath(path))
        return runpy._run_module_as_main("__main__", alter_argv=False)
    name = os.path.join(os.getcwd(), path)
    try:
        with open(name, "rb") as file:
            source = file.read()
    except OSError as error:
        print(f"{job['name']}: can't open file {name!r}: [Errno {error.errno}] {error.strerror}", file=sys.stderr)
        sys.exit(2)
    set_path(job, os.path.dirname(os.path.realpath(name)))
    sys.modules["__main__"].__file__ = name
    execute(source, name)


def run(job):
    kind, text = job["entry"]["kind"], job["entry"]["text"]
    sys.argv = [{"code": "-c", "module": "-m"}.get(kind, text), *job["args"]]
    if kind == "file":
        return run_file(job, text)
    set_path(job, os.getcwd() if kind == "module" else "")
    if kind == "module":
        runpy._run_module_as_main(text)
    elif kind == "code":
        linecache.cache["<string>"] = (len(text), None, text.splitlines(keepends=True), "<string>")
        execute(text, "<string>")
    else:
        execute(sys.stdin.buffer.read(), "<stdin>")


def status_of(job):
    try:
        run(job)
        return 0
    except SystemExit as ending:
        if ending.code is None or isinstance(ending.code, int):
            return int(ending.code or 0)
        print(ending.code, file=sys.stderr)
        return 1
    except BaseException as error:
        frames = error.__traceback__
        while frames and frames.tb_frame.f_globals is globals():
            frames = frames.tb_next
        sys.excepthook(type(error), error.with_traceback(frames), frames)
        return 1


def main():
    import _nacre_line

    job = json.loads(_nacre_line.job)
    enter(job)
    _nacre_line.setStatus(status_of(job) & 255)
