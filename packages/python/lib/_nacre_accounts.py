"""The modules pwd and grp, on the shell's /etc/passwd and /etc/group."""

import collections
import pathlib
import sys
import types


def make_module(name, path, record, fields, id_name, parse):
    module = types.ModuleType(name)
    prefix = fields[:2]
    struct = collections.namedtuple(record, fields, module=name)

    def read_all():
        try:
            with open(path, encoding="utf-8") as file:
                rows = [line.rstrip("\n").split(":") for line in file]
        except FileNotFoundError:
            return []
        return [struct(*parse(*row)) for row in rows if len(row) == len(struct._fields)]

    def finder(function, column, kind):
        def find(key):
            for entry in read_all():
                if entry[column] == key:
                    return entry
            raise KeyError(f"{function}(): {kind} not found: {key!r}")

        setattr(module, function, find)

    finder(f"get{prefix}nam", 0, "name")
    finder(f"get{prefix}{id_name}", 2, id_name)
    setattr(module, f"get{prefix}all", read_all)
    setattr(module, record, struct)
    sys.modules[name] = module


def parse_user(name, password, user, group, *rest):
    return name, password, int(user), int(group), *rest


def parse_group(name, password, group, members):
    return name, password, int(group), [member for member in members.split(",") if member]


def prepare():
    user_fields = "pw_name pw_passwd pw_uid pw_gid pw_gecos pw_dir pw_shell"
    make_module("pwd", "/etc/passwd", "struct_passwd", user_fields, "uid", parse_user)
    make_module("grp", "/etc/group", "struct_group", "gr_name gr_passwd gr_gid gr_mem", "gid", parse_group)
    # Pyodide has imported pathlib already, which found neither.
    pathlib.Path.owner = lambda path, **how: sys.modules["pwd"].getpwuid(path.stat(**how).st_uid).pw_name
    pathlib.Path.group = lambda path, **how: sys.modules["grp"].getgrgid(path.stat(**how).st_gid).gr_name
