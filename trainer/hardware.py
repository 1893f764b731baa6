"""What a run computes on."""

import os
from functools import cache

import torch
from accelerate import Accelerator
from cpuinfo import get_cpu_info


def has_gpu() -> bool:
    return torch.accelerator.is_available()


def make_accelerator() -> Accelerator:
    """CUDA, MPS or the CPU, in bf16 where the hardware has it. Emulated bf16 is slower than fp32."""
    if torch.cuda.is_available():
        bf16 = torch.cuda.is_bf16_supported(including_emulation=False)
        # cuDNN's attention plans anew for each shape, and nearly every batch has its own.
        torch.backends.cuda.enable_cudnn_sdp(False)
    else:
        bf16 = torch.cpu._is_avx512_bf16_supported()
    return Accelerator(mixed_precision="bf16" if bf16 else "no")


@cache
def describe_cpu() -> str:
    return f"{get_cpu_info().get('brand_raw', 'unknown CPU')}, {os.cpu_count()} cores"


def describe(device: torch.device) -> str:
    if device.type == "cuda":
        return torch.cuda.get_device_name(device)
    return describe_cpu() + ("" if device.type == "cpu" else f", {device.type.upper()}")
