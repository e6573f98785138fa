"""The conversions of glibc's strftime that musl lacks. For any of them, musl makes the whole result empty."""

import re
import time

plain = time.strftime
conversion = re.compile(r"%([-_0^#]*)(\d*)([EO]?)(.?)", re.DOTALL)
known = frozenset("aAbBcCdDeFgGhHIjmMnprRsStTuUVwWxXyYzZ%")
unusual = re.compile("%(?![aAbBdFHImMpSTyYz])")
blank_padded = {"k": "H", "l": "I"}


def convert(match, moment):
    flags, width, _, letter = match.groups()
    padding = flags.replace("^", "").replace("#", "")[-1:]
    if letter in blank_padded:
        text = plain(f"%{padding or '_'}{blank_padded[letter]}", moment)
    elif letter == "P":
        text = plain("%p", moment).lower()
    elif letter == "Z" and getattr(moment, "tm_zone", None) is None:
        text = time.tzname[moment[8] > 0] if moment[8] >= 0 else ""
    elif letter in known:
        text = plain(f"%{padding}{letter}", moment)
    else:
        return match[0]
    if "#" in flags and letter in "pZ":
        text = text.lower()
    elif letter != "P" and ("^" in flags or "#" in flags and letter in "aAbBh"):
        text = text.upper()
    return text.rjust(int(width or 0), "0" if padding == "0" or not padding and text.isdigit() else " ")


def strftime(format, moment=None, /):
    moment = time.localtime() if moment is None else moment
    if not unusual.search(format):
        return plain(format, moment)
    return conversion.sub(lambda match: convert(match, moment), format)


def prepare():
    # As in a class that holds the built-in, it must not become a method.
    time.strftime = staticmethod(strftime)
