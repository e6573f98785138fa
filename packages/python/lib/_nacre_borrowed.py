"""Time zones and key derivation, which Pyodide leaves out and Node has."""

import hashlib
import io
import os
import time
import zoneinfo

from _nacre_host import request

load_from_package = zoneinfo._common.load_tzdata


def tzset():
    time.timezone, time.altzone, time.daylight, names = request("setZone", os.environ.get("TZ"))[0]
    time.tzname = tuple(names)


def load_tzdata(key):
    try:
        return load_from_package(key)
    except zoneinfo.ZoneInfoNotFoundError:
        data = request("zoneFile", key)[1]
    if not data:
        raise zoneinfo.ZoneInfoNotFoundError(f"No time zone found with key {key}")
    return io.BytesIO(data)


def derive(name, password, salt, *args):
    try:
        return request(name, memoryview(salt).hex(), *args, data=memoryview(password))[1]
    except OSError as error:
        raise ValueError(error.strerror) from None


def pbkdf2_hmac(hash_name, password, salt, iterations, dklen=None):
    digest = hashlib.new(hash_name.lower())
    length = digest.digest_size if dklen is None else dklen
    if length < 1:
        raise ValueError("key length must be greater than 0.")
    return derive("pbkdf2", password, salt, iterations, length, digest.name.replace("_", "-"))


def scrypt(password, *, salt, n, r, p, maxmem=0, dklen=64):
    return derive("scrypt", password, salt, dklen, {"N": n, "r": r, "p": p, "maxmem": maxmem or 2**25})


def prepare():
    zoneinfo._common.load_tzdata = load_tzdata
    zoneinfo.available_timezones = lambda: set(request("zoneNames")[0])
    hashlib.pbkdf2_hmac = pbkdf2_hmac
    hashlib.scrypt = scrypt
