"""The staged Space, started as a Space starts it. The Hub and ZeroGPU are stand-ins."""

import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import httpx
import huggingface_hub
import pytest
from playwright.sync_api import expect

from assistant import summarize
from assistant.__main__ import main
from tests.browsing import visit
from tests.made_up_trial import PAPER
from tests.test_page_summary import SLOW, shows, start
from trainer.browser import free_port, serve


# ZeroGPU's package expects a CUDA build of torch.
APP = "import runpy, torch; torch.version.cuda = '13.0'; runpy.run_path('app.py', run_name='__main__')"


@pytest.fixture(scope="module")
def staged(tmp_path_factory):
    folder = tmp_path_factory.mktemp("space")
    assert main(["space", "--stage", str(folder)]) == 0
    return folder


class SpentZeroGpu(BaseHTTPRequestHandler):
    def do_POST(self):
        self.server.asked.append(self.path)
        self.send_response(200 if self.path == "/startup-report" else 503)
        self.send_header("Content-Length", 0)
        self.end_headers()

    def log_message(self, *_):
        pass


def test_the_staged_folder_says_what_the_space_needs(staged, capsys):
    card = huggingface_hub.SpaceCard.load(staged / "README.md").data
    assert (card.sdk, card.python_version, card.app_file) == ("gradio", "3.12", "app.py")
    preloaded = [line.split() for line in card["preload_from_hub"]]
    assert [name.split("/")[1] for name, _, _ in preloaded] == ["bart-base", "bert-base-uncased", "gpt2"]
    assert all("model.safetensors" in files.split(",") and len(commit) == 40 for _, files, commit in preloaded)
    needed = (staged / "requirements.txt").read_text()
    assert ["transformers" in needed, "datasets" in needed, "-e" in needed.split()] == [True, False, False]
    assert "MIT" in (staged / "LICENSE").read_text()
    assert main(["space", "--stage", str(staged)]) == 2
    assert "not empty" in capsys.readouterr().err


def test_a_new_space_is_private_and_needs_a_login(monkeypatch, capsys):
    calls = {}

    class Hub:
        def create_repo(self, name, **options):
            calls["created"] = options
            return huggingface_hub.RepoUrl(f"https://huggingface.co/spaces/{name}", "https://huggingface.co")

        def upload_folder(self, repo_id, repo_type, folder_path, **_):
            calls["uploaded"] = repo_id, repo_type, (Path(folder_path) / "assets/draft/encoder.onnx").is_file()

    monkeypatch.setattr(huggingface_hub, "HfApi", Hub)
    monkeypatch.setattr(huggingface_hub, "get_token", lambda: None)
    assert (main(["space", "lab/lookahead"]), calls) == (2, {})
    assert "hf auth login" in capsys.readouterr().err
    monkeypatch.setattr(huggingface_hub, "get_token", lambda: "made up")
    assert main(["space", "lab/lookahead"]) == 0
    assert (calls["created"]["private"], calls["uploaded"]) == (True, ("lab/lookahead", "space", True))


def test_on_zerogpu_only_rewriting_asks_for_the_gpu_and_does_without_when_it_is_spent(staged, context):
    rewritten = summarize(PAPER, rewrite=True)
    with ThreadingHTTPServer(("127.0.0.1", 0), SpentZeroGpu) as zero:
        zero.asked = []
        threading.Thread(target=zero.serve_forever, daemon=True).start()
        environment = {
            "SYSTEM": "spaces",
            "SPACE_ID": "lab/lookahead",
            "GRADIO_SERVER_NAME": "127.0.0.1",
            "SPACES_ZERO_GPU": "true",
            "SPACES_ZERO_DEVICE_API_URL": f"http://127.0.0.1:{zero.server_port}",
            "ZEROGPU_OFFLOAD_DIR": str(staged / "offload"),
            "ZEROGPU_MMAP_AUTOPRUNE_PATTERN": str(staged / "nothing"),
            "ZEROGPU_PROC_SELF_CGROUP_PATH": str(staged / "cgroup"),
        }
        (staged / "cgroup").write_text("1:devices:/made-up\n")
        (staged / "offload").mkdir()
        port = free_port()
        environment["GRADIO_SERVER_PORT"] = str(port)
        with serve(port, root=staged, environment=environment, program=(sys.executable, "-c", APP)) as server:
            assert httpx.get(server.url, headers={"Host": f"lab-lookahead.hf.space:{port}"}).status_code == 200
            page = visit(context, server)
            expect(page.locator(".masthead")).to_contain_text("is sent to its server")
            expect(page.locator(".masthead")).not_to_contain_text("stays on this computer")
            expect(page.locator("#device")).to_have_text("Typing on the CPU, rewriting on ZeroGPU")
            page.fill("#editor", "Gout is common. We aimed to")
            expect(page.locator("#verdict")).to_contain_text("Objective")
            start(page)
            shows(page, summarize(PAPER))
            assert zero.asked == ["/startup-report"]
            page.select_option("#summary-wording", "rewritten")
            expect(page.locator("#summary-title")).to_contain_text("Rewritten", timeout=SLOW)
            shows(page, rewritten)
            assert [path.partition("?")[0] for path in zero.asked] == ["/startup-report", "/schedule"]
        zero.shutdown()
