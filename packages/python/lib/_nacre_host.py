"""Calls to the shell that libc has no way to make."""

import errno
import json
import os


def request(name, *args, data=b""):
    """Gives the reply's value and its bytes, or raises an OSError."""
    import _nacre_line

    reply = json.loads(_nacre_line.request(name, json.dumps(args), data.hex()))
    if "error" in reply:
        code = getattr(errno, reply["error"]["code"], errno.EIO)
        raise OSError(code, reply["error"].get("message") or os.strerror(code))
    return reply.get("value"), bytes.fromhex(reply.get("bytes", ""))
