"""Makes .venv and installs Tavolata in it, unless nothing has changed since the last time.

Arguments name extras, such as `dev`. This runs before anything is installed, on any system.
"""

import hashlib
import json
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
STAMP = VENV / "installed.json"


def succeeds(*command: str | Path, quietly: bool = False) -> bool:
    try:
        return subprocess.run(command, cwd=ROOT, capture_output=quietly).returncode == 0
    except OSError:
        return False


def fingerprint() -> str:
    """Changes with the requirements, and when the checkout is moved."""
    files = (ROOT / name for name in ("pyproject.toml", "constraints.txt"))
    return hashlib.sha256(os.fsencode(ROOT) + b"".join(map(Path.read_bytes, files))).hexdigest()


def make_venv() -> None:
    if not os.access(ROOT, os.W_OK):
        sys.exit(f"Cannot write in {ROOT}. Move Tavolata to a folder of your own.")
    if not succeeds(sys.executable, "-m", "venv", "--clear", VENV, quietly=True):
        sys.exit(
            "Python could not make a virtual environment. "
            "On Debian or Ubuntu, run: sudo apt install python3-venv"
        )


def advice() -> str:
    if sys.maxsize < 2**32:
        return "This Python is 32-bit, and some libraries are not built for that. Use a 64-bit one."
    return "Check the internet connection, and try again."


def main(extras: set[str]) -> None:
    # The interpreter is a link, which breaks when the system's Python is replaced.
    if STAMP.exists() and PYTHON.exists():
        installed = json.loads(STAMP.read_text())
        if installed["fingerprint"] == fingerprint() and extras <= set(installed["extras"]):
            return
    if not succeeds(PYTHON, "-m", "pip", "--version", quietly=True):
        make_venv()
    print("Installing what Tavolata needs. This takes a minute, the first time.", flush=True)
    project = f".[{','.join(sorted(extras))}]" if extras else "."
    pip = (PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check")
    if not succeeds(*pip, "--constraint", "constraints.txt", "--editable", project):
        sys.exit(f"The installation failed. {advice()}")
    STAMP.write_text(json.dumps({"fingerprint": fingerprint(), "extras": sorted(extras)}))


if __name__ == "__main__":
    main(set(sys.argv[1:]))
