"""Sets Lookahead up in .venv, then starts it.

python3 run.py [--port N]       open the page
python3 run.py test [ARGS]      run ruff, mypy and the tests; ARGS go to pytest
python3 run.py setup            only install, with everything for training and testing
"""

import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
TORCH_CPU_INDEX = "https://download.pytorch.org/whl/cpu"


def python(*arguments: str) -> None:
    if status := subprocess.call([str(PYTHON), *arguments], cwd=ROOT):
        sys.exit(status)


def install(*, everything: bool) -> None:
    """Does nothing, and needs no network, if pyproject.toml has not changed since the last time."""
    wanted = f"{ROOT}\n".encode() + (ROOT / "pyproject.toml").read_bytes()
    stamps = [VENV / "installed-everything", *([] if everything else [VENV / "installed-app"])]
    if PYTHON.exists() and any(stamp.exists() and stamp.read_bytes() == wanted for stamp in stamps):
        return
    print(f"Installing into {VENV}. This takes a minute or two.", flush=True)
    venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
    if sys.platform == "linux" and not shutil.which("nvidia-smi"):
        install_cpu_torch()
    python("-m", "pip", "install", "--quiet", "--editable", ".[test]" if everything else ".")
    stamps[-1].write_bytes(wanted)


def install_cpu_torch() -> None:
    """PyPI's torch for Linux brings gigabytes of CUDA."""
    import tomllib

    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    torch = next(requirement for requirement in project["dependencies"] if requirement.startswith("torch"))
    python(
        "-m",
        "pip",
        "install",
        "--quiet",
        "--no-deps",
        "--retries=1",
        f"--extra-index-url={TORCH_CPU_INDEX}",
        torch,
    )


def main(arguments: list[str]) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036 (this file runs before anything is installed)
        sys.exit(f"Lookahead needs Python 3.11 or newer, and this is {sys.version.split()[0]}.")
    command = arguments[0] if arguments else ""
    if command in ("-h", "--help"):
        print(__doc__)
    elif command in ("setup", "test"):
        install(everything=True)
        python("-m", "trainer.browser")
        if command == "test":
            python("-m", "ruff", "check", ".")
            python("-m", "ruff", "format", "--check", ".")
            python("-m", "mypy")
            python("-m", "pytest", *arguments[1:])
    else:
        install(everything=False)
        python("app.py", "--open", *arguments)


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
