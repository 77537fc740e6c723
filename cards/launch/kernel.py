"""The book's kernel, which jupyter/kernel/kernel.json starts on the Python that has `cards`.

It differs from the usual kernel in two ways. A reader's own modules can be imported, but never in
place of an installed one, so a `random.py` beside a chapter does no harm. And `!cards` works.
"""

from __future__ import annotations

import os
import sys
import sysconfig
from importlib.machinery import ModuleSpec, PathFinder
from traceback import walk_stack

KERNEL_NAME = "patience-notebooks"


def put_commands_on_path() -> None:
    """Let child processes find `cards`, though its environment has not been activated."""
    commands, folders = sysconfig.get_path("scripts"), os.get_exec_path()
    if commands not in folders:
        os.environ["PATH"] = os.pathsep.join([commands, *folders])


def put_folder_last() -> None:
    """Take the working folder off `sys.path`, and search it only when all else has failed."""
    sys.path[:] = [entry for entry in sys.path if entry not in ("", os.getcwd())]
    sys.meta_path.append(_WorkingFolderFinder())


class _WorkingFolderFinder:
    """An import finder that appends the working folder to `sys.path` when a cell imports from it.

    The folder cannot simply be last from the start. Libraries try to import modules that may be
    missing, such as `msvcrt`, and would then run a file of that name.
    """

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        callers = (frame.f_globals.get("__name__", "") for frame, _ in walk_stack(sys._getframe(1)))
        importer = next((caller for caller in callers if "importlib" not in caller), "")
        if path is not None or importer != "__main__":
            return None
        if spec := PathFinder.find_spec(name, [folder := os.getcwd()]):
            sys.path.append(folder)
        return spec


if __name__ == "__main__":
    from ipykernel.kernelapp import IPKernelApp

    put_commands_on_path()
    put_folder_last()
    IPKernelApp.launch_instance(ignore_cwd=True)
