"""There are no threads, so a pool runs each task as it is handed in."""

import asyncio
import contextlib
import threading
from concurrent.futures import Future, ThreadPoolExecutor

make_pool = ThreadPoolExecutor.__init__


def start_pool(self, max_workers=None, thread_name_prefix="", initializer=None, initargs=()):
    make_pool(self, max_workers, thread_name_prefix)
    self._initializers = [lambda: initializer(*initargs)] if initializer else []


@contextlib.contextmanager
def outside_loop():
    """A thread of its own would have no running loop or task, and could start them."""
    loop = asyncio._get_running_loop()
    task = loop and asyncio.tasks._swap_current_task(loop, None)
    asyncio._set_running_loop(None)
    try:
        yield
    finally:
        asyncio._set_running_loop(loop)
        if loop:
            asyncio.set_event_loop(loop)
            asyncio.tasks._swap_current_task(loop, task)


def submit(self, function, /, *args, **keywords):
    if self._shutdown:
        raise RuntimeError("cannot schedule new futures after shutdown")
    while self._initializers:
        self._initializers.pop()()
    future = Future()
    future.set_running_or_notify_cancel()
    try:
        with outside_loop():
            future.set_result(function(*args, **keywords))
    except BaseException as error:
        future.set_exception(error)
    return future


def refuse_thread(self):
    raise RuntimeError("can't start new thread: there are none here, but ThreadPoolExecutor runs its tasks in turn")


def prepare():
    ThreadPoolExecutor.__init__ = start_pool
    ThreadPoolExecutor.submit = submit
    threading.Thread.start = refuse_thread
