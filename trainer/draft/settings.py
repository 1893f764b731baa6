"""How the draft model is trained. The defaults made the weights that ship."""

from dataclasses import dataclass, field
from typing import Any


def _option(default: Any, help: str) -> Any:
    return field(default=default, metadata={"help": help})


@dataclass(frozen=True)
class Settings:
    backbone: str = _option("sentence-transformers/all-MiniLM-L6-v2", "the encoder: a Hub name or a folder")
    seed: int = _option(0, "decides the order of the data, the beginnings, the noise and new weights")
    epochs: int = _option(3, "passes over the data")
    batch_size: int = _option(16, "abstracts a step")
    encoder_rate: float = _option(1.5e-4, "peak learning rate of the encoder")
    context_rate: float = _option(2e-3, "peak learning rate of the rest")
    max_tokens: int = _option(80, "tokens read of each sentence")
    context_width: int = _option(256, "width of the GRU")
    dropout: float = _option(0.1, "dropout, in the encoder and the rest")
    token_noise: float = _option(0.0, "share of tokens masked in training")
    small_corpus_repeats: int = _option(2, "times an epoch that a corpus of under 1,000 abstracts is seen")
    averaging: float = _option(0.998, "decay of the moving average of the weights, which is what is kept")
    section_weight: float = _option(0.5, "x")
    aux: float = _option(0.0, "x")
    stitch: float = _option(0.0, "x")
    embeddings: int = _option(0, "x")
    weight_decay: float = _option(0.01, "x")
    layer_decay: float = _option(1.0, "x")
