from __future__ import annotations

import argparse
import sys
from pathlib import Path

from web.build import build
from web.tools import BuildError

parser = argparse.ArgumentParser("python -m web", description="Build the browser edition.")
parser.add_argument("folder", nargs="?", type=Path, default=Path("site"))
folder = parser.parse_args().folder
try:
    build(folder)
except BuildError as error:
    sys.exit(f"The site was not built: {error}")
print(f"The site is in {folder}/")
