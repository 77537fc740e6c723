"""A server can find our kernel though its Python lacks `cards`, as after `pip install --user`."""

import os
import site
import subprocess
import sys
from pathlib import Path

import pytest

from cards.launch.kernel import KERNEL_NAME

LIST = """from jupyter_client.kernelspec import KernelSpecManager
print(*KernelSpecManager().get_all_specs())"""


@pytest.mark.skipif(sys.platform == "win32", reason="it makes symbolic links")
@pytest.mark.parametrize("has_cards", [True, False])
def test_a_server_lists_our_kernel_only_if_its_python_has_cards(tmp_path, has_cards):
    packages, kernels = tmp_path / "packages", tmp_path / "kernels"
    packages.mkdir()
    for package in Path(site.getsitepackages()[0]).iterdir():
        if has_cards or not package.name.startswith(("cards", "patience_notebooks")):
            (packages / package.name).symlink_to(package)
    kernels.mkdir()
    (kernels / KERNEL_NAME).symlink_to(Path(__file__).parents[2] / "cards/launch/jupyter/kernel")

    folders = {"PYTHONPATH": packages, "JUPYTER_PATH": tmp_path, "IPYTHONDIR": tmp_path}
    env = os.environ | {name: str(folder) for name, folder in folders.items()}
    command = [sys.executable, "-S", "-c", LIST]  # -S leaves out this environment's own packages
    listed = subprocess.check_output(command, cwd=tmp_path, env=env, text=True).split()
    assert "python3" in listed
    assert (KERNEL_NAME in listed) == has_cards
