"""Builds the wheel, as a PEP 517 backend or as `build_backend.py LIBRARY FOLDER`."""

from __future__ import annotations

import base64
import hashlib
import os
import platform
import re
import subprocess
import sys
import sysconfig
import tempfile
import zipfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[2]
PACKAGE = "sqlite_tiling"
METADATA = """\
Metadata-Version: 2.1
Name: sqlite-tiling
Version: {version}
Summary: A SQLite extension that counts tilings exactly
Requires-Python: >=3.9
Classifier: Typing :: Typed
"""
WHEEL = """\
Wheel-Version: 1.0
Generator: sqlite-tiling
Root-Is-Purelib: false
Tag: {tag}
"""


class UnsupportedOperation(Exception):
    """PEP 517's way to decline a hook."""


def read_version() -> str:
    header = (ROOT / "src/sqlite/tiling.h").read_text(encoding="utf-8")
    return str(re.findall(r'#define SQLITE_TILING_VERSION "(.+)"', header)[0])


def wheel_tag() -> str:
    # The library never calls Python, so any Python 3 will do. It is built for one CPU even if Python is not.
    system = sysconfig.get_platform().replace("universal2", platform.machine())
    return "py3-none-" + re.sub(r"[-.]", "_", system)


def record_line(name: str, content: bytes) -> str:
    digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).decode().rstrip("=")
    return f"{name},sha256={digest},{len(content)}\n"


def write_wheel(library: Path, folder: Path) -> str:
    version, tag = read_version(), wheel_tag()
    info = f"{PACKAGE}-{version}.dist-info"
    sources = [*sorted((HERE / PACKAGE).glob("*.py")), HERE / PACKAGE / "py.typed", ROOT / "sql/schema.sql", library]
    files = {f"{PACKAGE}/{source.name}": source.read_bytes() for source in sources}
    files[f"{info}/METADATA"] = METADATA.format(version=version).encode()
    files[f"{info}/WHEEL"] = WHEEL.format(tag=tag).encode()
    record = "".join(record_line(name, content) for name, content in files.items())
    files[f"{info}/RECORD"] = f"{record}{info}/RECORD,,\n".encode()

    folder.mkdir(parents=True, exist_ok=True)
    path = folder / f"{PACKAGE}-{version}-{tag}.whl"
    with zipfile.ZipFile(path, "w") as wheel:
        for name, content in files.items():
            entry = zipfile.ZipInfo(name)  # with no date, so that equal input gives an equal wheel
            entry.external_attr = 0o100644 << 16
            wheel.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return path.name


def build_wheel(wheel_directory: str, config_settings: object = None, metadata_directory: object = None) -> str:
    with tempfile.TemporaryDirectory() as build:
        make = [os.environ.get("MAKE", "make"), f"-j{os.cpu_count() or 1}", f"BUILD={Path(build).as_posix()}"]
        try:
            subprocess.run(make, cwd=ROOT, check=True)
        except (OSError, subprocess.CalledProcessError) as error:
            sys.exit(f"{error}\nBuilding sqlite-tiling needs GNU make, a C compiler and SQLite's headers.")
        library = next(path for path in Path(build).glob("tiling.*") if path.suffix in (".so", ".dylib", ".dll"))
        return write_wheel(library, Path(wheel_directory))


def build_sdist(sdist_directory: str, config_settings: object = None) -> str:
    raise UnsupportedOperation("the C sources lie outside this folder; build a wheel instead")


if __name__ == "__main__":
    print(Path(sys.argv[2], write_wheel(Path(sys.argv[1]), Path(sys.argv[2]))))
