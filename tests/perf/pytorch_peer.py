"""What PyTorch reaches on Warpgauge's work. Each figure is None where this Python has no PyTorch."""

import importlib
import importlib.util
import statistics
import time
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

torch: Any = importlib.import_module("torch") if importlib.util.find_spec("torch") else None


def median_seconds(work: Callable[[], object], unrecorded: int, runs: int) -> float:
    milliseconds: list[float] = []
    for _ in range(unrecorded + runs):
        start, stop = torch.cuda.Event(True), torch.cuda.Event(True)
        start.record()
        work()
        stop.record()
        stop.synchronize()
        milliseconds.append(start.elapsed_time(stop))
    return statistics.median(milliseconds[unrecorded:]) / 1e3


def matmul(precision: str, side: int) -> float | None:
    """TFLOP/s on standard normal inputs: the median of 15 products, each between two events."""
    if torch is None:
        return None
    torch.backends.cuda.matmul.allow_tf32 = precision == "tf32"
    names = {"fp64": "float64", "fp16": "float16", "bf16": "bfloat16", "fp8": "float8_e4m3fn", "int8": "int8"}
    scale = 40 if precision == "int8" else 1
    kind = getattr(torch, names.get(precision, "float32"))
    # FP64 made from FP32 has mostly zero bits, draws less power, and so runs faster than real data.
    a, b = (
        (scale * torch.randn(side, side, device="cuda", dtype=torch.float64)).clamp(-127, 127).to(kind)
        for _ in range(2)
    )
    one = torch.ones((), device="cuda")
    multiply: Callable[[], object] = {
        "fp8": lambda: torch._scaled_mm(a, b.t(), one, one, out_dtype=torch.bfloat16, use_fast_accum=True),
        "int8": lambda: torch._int_mm(a, b.t()),
    }.get(precision, lambda: a @ b)
    # Warpgauge lets a power limit lift before each point, so the peer gets the same rest.
    time.sleep(0.5)
    return 2e-12 * side**3 / median_seconds(multiply, 3, 15)


def recorded(work: Callable[[], object], repeats: int) -> Callable[[], None]:
    """As a CUDA graph, which keeps Python's cost out. Runs beforehand let the libraries choose their kernels."""
    with torch.cuda.stream(torch.cuda.Stream()):
        for _ in range(3):
            work()
    torch.cuda.synchronize()
    graph = torch.cuda.CUDAGraph()
    with torch.cuda.graph(graph):
        for _ in range(repeats):
            work()
    replay: Callable[[], None] = graph.replay
    return replay


def train(batch: int) -> float | None:
    """Steps a second in true FP32, with fused Adam. It is spared fetching a new batch."""
    if torch is None:
        return None
    torch.backends.cuda.matmul.allow_tf32 = False
    linear, relu = torch.nn.Linear, torch.nn.ReLU
    network = torch.nn.Sequential(linear(784, 1000), relu(), linear(1000, 1000), relu(), linear(1000, 10)).cuda()
    adam = torch.optim.Adam(network.parameters(), fused=True, capturable=True)
    pictures, labels = torch.rand(batch, 784, device="cuda"), torch.randint(10, (batch,), device="cuda")

    def step() -> None:
        adam.zero_grad()
        torch.nn.functional.cross_entropy(network(pictures), labels).backward()
        adam.step()

    replay = recorded(step, 1)
    start = time.perf_counter()
    for _ in range(600):
        replay()
    torch.cuda.synchronize()
    return 600 / (time.perf_counter() - start)


class Layer(NamedTuple):
    channels: int
    filters: int
    side: int
    kernel: int
    stride: int
    repeats: int


def conv(layers: list[Layer], batch: int, precision: str, layout: str) -> float | None:
    """TFLOP/s over a whole network in cuDNN's benchmark mode. A layer's time is the median of five graphs of five."""
    if torch is None:
        return None
    torch.backends.cudnn.benchmark = True
    torch.backends.cudnn.allow_tf32 = precision == "tf32"
    form = {
        "dtype": torch.float16 if precision == "fp16" else torch.float32,
        "memory_format": torch.channels_last if layout == "NHWC" else torch.contiguous_format,
    }
    operations = seconds = 0.0
    for channels, filters, side, kernel, stride, repeats in layers:
        pictures = torch.randn(batch, channels, side, side, device="cuda").to(**form)
        weights = torch.randn(filters, channels, kernel, kernel, device="cuda").to(**form)
        replay = recorded(partial(torch.nn.functional.conv2d, pictures, weights, None, stride, kernel // 2), 5)
        time.sleep(0.03)
        seconds += repeats * median_seconds(replay, 1, 5) / 5
        operations += repeats * 2 * batch * weights.numel() * (-(-side // stride)) ** 2
    return 1e-12 * operations / seconds
