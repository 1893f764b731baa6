import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings
from playwright.sync_api import Error

from trainer.browser import open_chromium
from trainer.lookahead.smoke import write_tiny_backbones

settings.register_profile("seeded", derandomize=True, max_examples=150, deadline=None, database=None)
settings.load_profile("seeded")

ROOT = Path(__file__).resolve().parent.parent


@pytest.fixture(scope="session")
def corpora_folder():
    """Real corpora, which are not part of the project."""
    folder = ROOT.parent / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("the corpora are not here")
    return folder


@pytest.fixture(scope="session")
def tiny_backbones(tmp_path_factory):
    return write_tiny_backbones(tmp_path_factory.mktemp("backbones"))


@pytest.fixture(scope="session")
def smoke_run(tmp_path_factory):
    """The folder and the output of `run-all --preset smoke`, with the Hub out of reach."""
    out = tmp_path_factory.mktemp("smoke")
    command = [sys.executable, "-m", "trainer", "run-all", "--preset", "smoke", "--out", str(out)]
    environment = os.environ | {"HF_HUB_OFFLINE": "1", "HF_HOME": str(tmp_path_factory.mktemp("hub"))}
    finished = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True)
    assert finished.returncode == 0, finished.stderr
    return out, finished.stdout


@pytest.fixture(scope="module")
def browser():
    try:
        with open_chromium() as chromium:
            yield chromium
    except Error as error:
        if os.environ.get("CI") or "Executable doesn't exist" not in error.message:
            raise
        pytest.skip("there is no Chromium; install one, or name it in LOOKAHEAD_CHROMIUM")


@pytest.fixture
def context(browser):
    with browser.new_context() as fresh:
        yield fresh
