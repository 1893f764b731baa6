"""Running a network over many windows."""

import random
from collections.abc import Sequence

import torch
from torch import Tensor

from assistant.models.backbones import Tokens, Trunk
from assistant.models.designs import Window
from assistant.models.lookahead import LookaheadNetwork, Masking
from trainer.progress import progress

_WINDOWS_AT_ONCE = 512


def fill_trunks(network: LookaheadNetwork, windows: Sequence[Window], masking: Masking | None = None) -> None:
    for role, rows in network.rows(windows, masking).items():
        if trunk := network.towers[role].trunk:
            fill_trunk(trunk, rows)


def fill_trunk(trunk: Trunk, rows: Sequence[Tokens]) -> None:
    """Cache what it lacks, all sorted by length, which pads far less than a training batch does."""
    batches = list(trunk.backbone.batches([row for row in rows if row not in trunk.cache], cpu_tokens=1536))
    for batch in progress(random.sample(batches, len(batches)), f"Caching the {trunk.backbone.role}'s lower layers"):
        trunk.states(batch)


@torch.no_grad()
def predict(network: LookaheadNetwork, windows: Sequence[Window]) -> dict[str, Tensor]:
    """By window: `probabilities`, the probe's `last_label`, and under loss stitching the `mapping_error` and
    the `spread` of its target, which is the error of always guessing the mean vector."""
    network.eval()
    fill_trunks(network, windows)
    starts = range(0, len(windows), _WINDOWS_AT_ONCE)
    outputs = [
        network(windows[at : at + _WINDOWS_AT_ONCE]) for at in progress(starts, f"Running {network.design.title}")
    ]
    predicted = {
        "probabilities": torch.cat([output.logits for output in outputs]).softmax(dim=1),
        "last_label": torch.cat([output.last_logits for output in outputs]).argmax(dim=1),
    }
    if errors := [output.mapping_error for output in outputs if output.mapping_error is not None]:
        vectors = torch.cat([output.vectors for output in outputs])
        predicted |= {
            "mapping_error": torch.cat(errors),
            "spread": (vectors - vectors.mean(dim=0)).square().mean(dim=1),
        }
    return {name: tensor.cpu() for name, tensor in predicted.items()}
