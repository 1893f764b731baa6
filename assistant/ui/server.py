"""Builds the page and serves it to this machine alone."""

import argparse
import os
import sys
from importlib.resources import files
from pathlib import Path

import gradio as gr
from starlette.datastructures import MutableHeaders
from starlette.middleware import Middleware
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.requests import Request
from starlette.responses import FileResponse
from starlette.routing import Route
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from assistant import InputError, WeightsError, forecast
from assistant.background import BackgroundModels
from assistant.locations import LOOKAHEAD_MODELS, RESULTS, STATIC
from assistant.models.designs import SERVED
from assistant.results.lookahead import FILE, read_results
from assistant.results.report import full_report
from assistant.ui.models import ModelsView
from assistant.ui.noise import noise_tab
from assistant.ui.results import results_tab
from assistant.ui.summarise import summarise_tab
from assistant.ui.write import write_tab

HOST = "127.0.0.1"
DEFAULT_PORT = 7860
_POLICY = "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:; form-action 'self'"
_STYLES = ("theme", "page", "write", "review", "summarise", "noise", "report")
_MASTHEAD = '<header class="masthead"><h1>Lookahead</h1><p>Your draft stays on this computer.</p></header>'


class _OwnHostOnly:
    """Has the browser refuse any request from the page to another host, whichever script makes it."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_policy(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).append("Content-Security-Policy", _POLICY)
            await send(message)

        await self.app(scope, receive, send_with_policy)


def _plotly(_: Request) -> FileResponse:
    return FileResponse(str(files("plotly") / "package_data" / "plotly.min.js"))


def _checkpoints(folder: str) -> dict[str, Path]:
    """The models that the page can show, in a run's folder or in its checkpoints folder."""
    for place in (Path(folder).resolve(), Path(folder).resolve() / "checkpoints"):
        if paths := {name: path for name in SERVED if (path := place / f"{name}.safetensors").is_file()}:
            return paths
    raise argparse.ArgumentTypeError(f"{folder} has none of {', '.join(f'{name}.safetensors' for name in SERVED)}")


def build_page(checkpoints: dict[str, Path]) -> gr.Blocks:
    models = ModelsView(BackgroundModels(checkpoints))
    with gr.Blocks(title="Lookahead", analytics_enabled=False, fill_width=True) as page:
        gr.HTML(_MASTHEAD, js_on_load=None, apply_default_css=False)
        with gr.Tab("Write"):
            write_tab(models)
        with gr.Tab("Summarise"):
            summarise_tab(may_download=bool(checkpoints))
        try:
            results, report = read_results(RESULTS / FILE), full_report(RESULTS)
        except InputError as error:
            print(f"error: {error}", file=sys.stderr)
            return page
        with gr.Tab("Noise"):
            noise_tab(models, results)
        with gr.Tab("Results"):
            results_tab(report)
    return page


def _theme() -> gr.Theme:
    # Gradio's default fonts come from Google.
    theme = gr.themes.Base(
        primary_hue="teal", neutral_hue="stone", font=["system-ui", "sans-serif"], font_mono=["monospace"]
    )
    return theme.set(body_background_fill="#f6f4ef", body_background_fill_dark="#161514")


def main() -> None:
    parser = argparse.ArgumentParser(description="Serve Lookahead's page to this machine.")
    parser.add_argument(
        "--port",
        type=int,
        default=os.environ.get("GRADIO_SERVER_PORT", DEFAULT_PORT),
        help="default: %(default)s. The browser keeps a separate draft for each port",
    )
    parser.add_argument("--open", action="store_true", help="open the page in the browser")
    others = parser.add_mutually_exclusive_group()
    others.add_argument(
        "--checkpoints",
        type=_checkpoints,
        default={name: LOOKAHEAD_MODELS / f"{name}.safetensors" for name in SERVED},
        metavar="DIR",
        help="show look-ahead models that you trained, in place of those that ship",
    )
    others.add_argument(
        "--default-only",
        dest="checkpoints",
        action="store_const",
        const={},
        help="download nothing: leave out the paper's models, rewriting and similarity scores",
    )
    options = parser.parse_args()
    try:
        forecast("Load the model. Warm it")
    except WeightsError as error:
        # The page still opens, since it is the only way to the stored draft.
        print(f"error: {error}", file=sys.stderr)

    os.environ["GRADIO_ANALYTICS_ENABLED"] = "False"
    page = build_page(options.checkpoints)
    try:
        page.launch(
            server_name=HOST,
            # Left to itself Gradio moves to a free port, where the browser would not find the draft.
            server_port=options.port,
            inbrowser=options.open,
            prevent_thread_lock=True,
            quiet=True,
            share=False,
            ssr_mode=False,
            mcp_server=False,
            run_history=False,
            enable_monitoring=False,
            footer_links=[],
            max_file_size=1,
            theme=_theme(),
            css_paths=[STATIC / f"{name}.css" for name in _STYLES],
            favicon_path=STATIC / "icon.svg",
            app_kwargs={
                "routes": [Route("/plotly.min.js", _plotly)],
                "middleware": [
                    Middleware(TrustedHostMiddleware, allowed_hosts=[HOST, "localhost"]),
                    Middleware(_OwnHostOnly),
                ],
            },
        )
    except OSError:
        sys.exit(f"error: port {options.port} is in use. If Lookahead is not running there already, pass --port.")
    print(f"Lookahead is at http://{HOST}:{options.port} (Ctrl+C stops it).", flush=True)
    page.block_thread()
