"""The page's speed and the server's memory, with the real app in a real Chromium."""

import time
from dataclasses import dataclass

import numpy as np
import psutil

from trainer.browser import free_port, open_chromium, serve

MILLISECONDS_BETWEEN_KEYS = 100

# A key has reached the screen in the first frame after the sentence list shows it.
WATCH_KEYS = """() => {
  const editor = document.querySelector("#editor"), outline = document.querySelector("#outline");
  const letters = (text) => text.replace(/\\s/g, "").length;
  const waiting = [];
  window.delays = [];
  editor.addEventListener("keydown", (event) => {
    if (event.key !== " ") waiting.push({ since: event.timeStamp, letters: letters(editor.value) + 1 });
  });
  new MutationObserver(() => {
    const shown = letters([...outline.querySelectorAll("p")].map((run) => run.textContent).join(""));
    while (waiting.length && waiting[0].letters <= shown) {
      const { since } = waiting.shift();
      requestAnimationFrame(() => setTimeout(() => delays.push(performance.now() - since)));
    }
  }).observe(outline, { subtree: true, childList: true, characterData: true });
}"""

_WATCH_MODELS = """() => {
  const models = document.querySelector("#models");
  let lastKey = 0, since = null;
  window.sentenceDelays = [];
  document.querySelector("#editor").addEventListener("keydown", (event) => { lastKey = event.timeStamp; });
  new MutationObserver(() => {
    if (models.ariaBusy === "true") since ??= lastKey;
    else if (since !== null) {
      sentenceDelays.push(performance.now() - since);
      since = null;
    }
  }).observe(models, { attributeFilter: ["aria-busy"] });
}"""


@dataclass(frozen=True)
class PageTimes:
    start_to_first_forecast_s: float
    key_to_screen_median_ms: float
    key_to_screen_p95_ms: float
    server_memory_mb: float
    # From a sentence's end to the forecasts of the paper's four models, while the typing goes on.
    all_models_median_ms: float
    all_models_slowest_ms: float
    memory_in_all_mb: float


def time_page(text: str) -> PageTimes:
    with open_chromium() as browser:
        page = browser.new_page()
        started = time.perf_counter()
        with serve(free_port()) as server:
            page.goto(server.url)
            page.wait_for_selector("#verdict:not(:empty)")
            start = time.perf_counter() - started
            page.wait_for_selector("#models [data-model=gbas] .share:not(:empty)", timeout=0)
            page.evaluate(WATCH_KEYS)
            page.evaluate(_WATCH_MODELS)
            page.locator("#editor").press_sequentially(text, delay=MILLISECONDS_BETWEEN_KEYS, timeout=0)
            page.wait_for_function("keys => delays.length === keys", arg=len("".join(text.split())))
            median, p95 = np.percentile(page.evaluate("delays"), [50, 95])
            page.wait_for_selector("#models[aria-busy=false]")
            sentences = page.evaluate("sentenceDelays")
            process = psutil.Process(server.process.pid)
            memory = [each.memory_info().rss / 1e6 for each in (process, *process.children(recursive=True))]
            return PageTimes(start, median, p95, memory[0], float(np.median(sentences)), max(sentences), sum(memory))
