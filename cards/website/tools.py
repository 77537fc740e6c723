"""Running other people's build tools."""

from __future__ import annotations

import shutil
import subprocess
import sys
from pathlib import Path

from cards.handouts.running import ExportError


class BuildError(ExportError):
    pass


def run(*command: str | Path, cwd: Path | None = None) -> None:
    """Silent unless it fails."""
    program = shutil.which(command[0]) or command[0]  # on Windows, npm is npm.cmd
    done = subprocess.run([program, *command[1:]], cwd=cwd, capture_output=True, text=True)
    if done.returncode:
        raise BuildError(f"{' '.join(map(str, command))} failed:\n{done.stdout}{done.stderr}")


def run_module(*command: str | Path, cwd: Path | None = None) -> None:
    run(sys.executable, "-m", *command, cwd=cwd)
