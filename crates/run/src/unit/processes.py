"""Starts a program after giving `multiprocessing` locks that need no /dev/shm.

That folder is shared with the whole machine, so a sandbox does not have it.
"""

import ctypes
import importlib
import mmap
import multiprocessing.context
import multiprocessing.heap
import os
import sys
from typing import Any

ENTRY = "@ENTRY@"
SEMAPHORE_BYTES = 64
SHARED_BETWEEN_PROCESSES = 1

library = ctypes.CDLL(None)
native: Any = importlib.import_module("_multiprocessing")
original = native.SemLock
# The memory of every semaphore, which must stay mapped while the program runs.
pages: list[mmap.mmap] = []
used_bytes = mmap.PAGESIZE
owner = os.getpid()


def new_address() -> int:
    """Room for a semaphore, in memory that children will share."""
    global used_bytes, owner
    # A child takes a page of its own, since its parent goes on filling theirs.
    if used_bytes == mmap.PAGESIZE or owner != os.getpid():
        pages.append(mmap.mmap(-1, mmap.PAGESIZE))
        used_bytes, owner = 0, os.getpid()
    address = ctypes.addressof(ctypes.c_char.from_buffer(pages[-1], used_bytes))
    used_bytes += SEMAPHORE_BYTES
    return address


class SemLock:
    """Makes Python's own kind of lock around a semaphore that has no name."""

    SEM_VALUE_MAX = original.SEM_VALUE_MAX

    def __new__(cls, kind: int, value: int, most: int, *_naming: object) -> Any:
        address = new_address()
        library.sem_init(ctypes.c_void_p(address), SHARED_BETWEEN_PROCESSES, value)
        return original._rebuild(address, kind, most, None)


native.SemLock = SemLock
# Shared arrays then lie in the program's own directory.
arena: Any = multiprocessing.heap.Arena
arena._dir_candidates = []
# Only a fork passes such semaphores on.
contexts = vars(multiprocessing.context)
fork = contexts["_concrete_contexts"]["fork"]
contexts["_concrete_contexts"].update(spawn=fork, forkserver=fork)
contexts["_default_context"]._default_context = fork

path = sys.argv[0] = os.path.join(os.path.dirname(__file__), ENTRY)
launcher = sys.modules["__main__"]
main = sys.modules["__main__"] = type(sys)("__main__")
main.__file__ = path
with open(path, "rb") as source:
    code = compile(source.read(), path, "exec")
exec(code, vars(main))
