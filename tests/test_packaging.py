"""What pyproject.toml declares, and what a wheel holds."""

import ast
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path
from zipfile import ZipFile

import pytest
from hatchling.builders.wheel import WheelBuilder
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
OURS = {"benchmarks", "cards", "notebooks", "scripts", "tests"}


def imported_by(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield node.module.partition(".")[0]


@pytest.mark.parametrize("folder", sorted(OURS))
def test_every_imported_package_is_declared(folder):
    requirements = PROJECT["dependencies"]
    if folder != "cards":
        requirements = requirements + PROJECT["optional-dependencies"]["dev"]
    declared = {canonicalize_name(Requirement(text).name) for text in requirements}
    provided = {
        module
        for module, distributions in packages_distributions().items()
        if declared.intersection(map(canonicalize_name, distributions))
    }
    undeclared = {
        f"{path.relative_to(ROOT)} imports {module}"
        for path in (ROOT / folder).rglob("*.py")
        for module in {*imported_by(path)} - provided - OURS - sys.stdlib_module_names
        if folder == "cards" or not path.with_name(f"{module}.py").exists()
    }
    assert not undeclared


def test_a_wheel_holds_the_package_as_it_is_here_with_the_book_and_jupyters_files(tmp_path):
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    with ZipFile(wheel) as archive:
        names = {name.rpartition(".data/data/")[2] for name in archive.namelist()}
    places = {
        "cards": "cards",
        "notebooks": "cards/notebooks",
        "seeds": "cards/seeds",
        "cards/launch/labextension": "share/jupyter/labextensions/patience-notebooks",
        "cards/launch/jupyter/kernel": "share/jupyter/kernels/patience-notebooks",
        "cards/launch/jupyter/server": "etc/jupyter/jupyter_server_config.d",
    }
    expected = {
        f"{place}/{path.relative_to(ROOT / folder).as_posix()}"
        for folder, place in places.items()
        for path in (ROOT / folder).rglob("*")
        if path.is_file() and not {"__pycache__", ".ipynb_checkpoints"} & {*path.parts}
    }
    assert {name for name in names if ".dist-info/" not in name} == expected
