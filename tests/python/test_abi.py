"""Our declarations of DLPack and of XLA's and NumPy's interfaces, against the packages' headers."""

import importlib.util
import subprocess
import sysconfig
from pathlib import Path

import numpy as np
import pytest
from support import ROOT

from matexa import _native


def compile_after(header, *flags):
    source = ROOT / "tests/python/abi.c"
    command = ["cc", "-fsyntax-only", f"-I{ROOT}", *flags, "-include", header, source]
    subprocess.run(command, check=True)


def test_numpys_layout():
    folders = (f"-I{folder}" for folder in (np.get_include(), sysconfig.get_path("include")))
    compile_after("numpy/ndarraytypes.h", *folders)
    assert _native.shortcut(_native.ADD, None, np.eye(2), np.eye(2)).tolist() == [[2, 0], [0, 2]]


@pytest.mark.parametrize(
    "package, header, macro",
    [
        ("torch", "ATen/dlpack.h", "DLPACK_MAJOR_VERSION"),
        ("jaxlib", "xla/ffi/api/c_api.h", "XLA_FFI_API_MAJOR"),
    ],
)
def test_layout(package, header, macro):
    found = importlib.util.find_spec(package)
    if not found:
        pytest.skip(f"{package} is not installed.")
    path = Path(found.submodule_search_locations[0], "include", header)
    assert f"#define {macro} " in path.read_text()
    compile_after(path)
