"""An asyncio loop that blocks. Pyodide's own needs the JavaScript event loop, which never turns during a run."""

import asyncio
import time


class Loop(asyncio.BaseEventLoop):
    def __init__(self):
        super().__init__()
        self._selector = self

    def select(self, timeout):
        if timeout is None:
            raise RuntimeError("every task is waiting, and nothing can wake one")
        if timeout > 0:
            time.sleep(timeout)
        return []

    async def shutdown_default_executor(self, timeout=None):
        """Its tasks have all run, and it has no threads to wait for."""

    def _process_events(self, events):
        pass

    def _write_to_self(self):
        pass


class Policy(asyncio.events._BaseDefaultEventLoopPolicy):
    _loop_factory = Loop


def install():
    asyncio._set_running_loop(None)
    asyncio.events._set_event_loop_policy(Policy())
    asyncio.run = asyncio.runners.run
