"""Runs Warpgauge and its peers in turn on the first CUDA device, and prints the ratios as Markdown.

Usage: side_by_side.py PEERS [--cli PATH] [--only GROUP...]

PEERS is a folder of ready-built programs. Any that is missing is left out.
  nbody, nbody-fastmath, matrixMul, bandwidthTest   NVIDIA's CUDA samples; the second built with --use_fast_math
  nvbandwidth                                       NVIDIA's nvbandwidth
  cuda-stream                                       BabelStream's CUDA model, later than its v5.0 tag
  ryoanji                                           SPH-EXA's demo with quadrupoles, changed to repeat its walk and take
                                                    LOG2_BODIES CHECK plummer|cube THETA, with a softening of 1e-4
PyTorch is used if this Python has it.
"""

import argparse
import json
import random
import re
import statistics
import struct
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pytorch_peer


@dataclass
class Row:
    work: str
    ours: float | None
    peer: str
    theirs: float | None


@dataclass
class Bench:
    cli: Path
    peers: Path

    def results(self, *arguments: str) -> list[dict[str, Any]]:
        command = [str(self.cli), "run", *arguments, "--device", "cuda:0", "--no-history", "--json"]
        run: list[dict[str, Any]] = json.loads(subprocess.run(command, stdout=subprocess.PIPE).stdout)["results"]
        return [result for result in run if result["status"] == "ok"]

    def ours(self, benchmark: str, variants: list[str], sizes: list[int], unit: float) -> dict[tuple[str, int], float]:
        options = [f"--variant={name}" for name in variants] + [f"--size={size}" for size in sizes]
        return {(r["variant"], r["size"]): r["value"] / unit for r in self.results(benchmark, *options)}

    def peer(self, name: str, *arguments: str) -> str:
        program = self.peers / name
        if not program.exists():
            return ""
        return subprocess.run([program, *arguments], stdout=subprocess.PIPE, text=True).stdout


def best(pattern: str, *outputs: str, factor: float = 1) -> float | None:
    return max((float(found) * factor for text in outputs for found in re.findall(pattern, text)), default=None)


def memory(bench: Bench) -> Iterator[Row]:
    gib = 2**30
    ours = bench.ours("memory", ["read", "copy", "triad"], [4 * gib], 1e9)
    stream = bench.peer("cuda-stream", "--arraysize", str(2 * gib // 8), "--numtimes", "20", "--csv", "--gigabytes")
    for variant, function in (("read", "Dot"), ("copy", "Copy"), ("triad", "Triad")):
        theirs = best(rf"(?m)^{function},\d+,\d+,\d+,([\d.]+)", stream)
        yield Row(f"Device {variant}, GB/s", ours.get((variant, 4 * gib)), f"BabelStream {function.lower()}", theirs)
    # It counts each byte of a copy once.
    local = best(r"SUM \w+ ([\d.]+)", bench.peer("nvbandwidth", "-t", "device_local_copy"), factor=2)
    yield Row("Device copy, GB/s", ours.get(("copy", 4 * gib)), "nvbandwidth, doubled", local)


def transfer(bench: Bench) -> Iterator[Row]:
    size = 2**29
    cases = {
        "upload-pinned": "host_to_device_memcpy_ce",
        "download-pinned": "device_to_host_memcpy_ce",
        "upload-kernel": "host_to_device_memcpy_sm",
        "download-kernel": "device_to_host_memcpy_sm",
    }
    flags = {"upload-pinned": "--htod", "download-pinned": "--dtoh"}
    # Other work on the host disturbs these, so the tools take turns three times and each keeps its best.
    ours: dict[str, float] = {}
    outputs: defaultdict[str, str] = defaultdict(str)
    for _ in range(3):
        for (variant, _size), value in bench.ours("transfer", list(cases), [size], 1e9).items():
            ours[variant] = max(value, ours.get(variant, 0))
        outputs["nvbandwidth"] += bench.peer("nvbandwidth", "--skipVerification", "-t", *cases.values())
        for flag in flags.values():
            outputs[flag] += bench.peer("bandwidthTest", flag)
    for variant, case in cases.items():
        theirs = best(rf"SUM {case} ([\d.]+)", outputs["nvbandwidth"])
        yield Row(f"`{variant}`, GB/s", ours.get(variant), "nvbandwidth", theirs)
    for variant, flag in flags.items():
        yield Row(f"`{variant}`, GB/s", ours.get(variant), "bandwidthTest", best(r"32000000\s+([\d.]+)", outputs[flag]))


def nbody(bench: Bench) -> Iterator[Row]:
    def sample(program: str, bodies: int, *options: str) -> float | None:
        # Its best block size is the one that counts.
        steps = min(10, max(1, 2**38 // bodies**2))
        common = ["-benchmark", f"-numbodies={bodies}", f"-i={steps}", *options]
        outputs = [bench.peer(program, *common, f"-blockSize={block}") for block in (128, 256, 512)]
        return best(r"= ([\d.]+) billion", *outputs)

    for suffix, sizes, options in (("", [2**14, 2**16, 2**18, 2**20], []), ("-fp64", [2**18], ["-fp64"])):
        variants = [f"pairwise{suffix}", f"pairwise{suffix}-mixed"]
        ours = bench.ours("nbody", variants, sizes, 1e9)
        for bodies in sizes:
            peers = [
                (variant, "nbody", theirs) for theirs in [sample("nbody", bodies, *options)] for variant in variants
            ]
            if bodies == 2**18 and not suffix:
                peers.append((variants[0], "nbody, fast math", sample("nbody-fastmath", bodies)))
            for variant, name, theirs in peers:
                yield Row(f"`{variant}`, {bodies:,} bodies, G/s", ours.get((variant, bodies)), name, theirs)


def write_cube(path: Path, bodies: int) -> None:
    """As Ryoanji's: at rest in a cube of side 6, with random masses. A tipsy file of dark matter."""
    u = random.Random(1).random
    records = (struct.pack("<4f20x", u() / bodies, 6 * u() - 3, 6 * u() - 3, 6 * u() - 3) for _ in range(bodies))
    path.write_bytes(struct.pack("<d6i", 0, bodies, 3, 0, bodies, 0, 0) + b"".join(records))


def tree(bench: Bench) -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        for shape, theta in (("plummer", "0.8"), ("cube", "0.6")):
            for power in (20, 22):
                options = ["--scene=plummer", f"--bodies={2**power}"]
                if shape == "cube":
                    write_cube(Path(folder, "cube"), 2**power)
                    options = [f"--load={folder}/cube", "--time-step=1e-3", "--opening=0.185"]
                common = ["--device=cuda:0", "--method=tree", "--softening=1e-4", "--check=2000", "--json"]
                ours = json.loads(subprocess.check_output([str(bench.cli), "simulate", *options, *common]))
                # Its direct sum is too slow for a check of the larger size.
                output = bench.peer("ryoanji", str(power), str(int(power == 20)), shape, theta)
                walks = [float(seconds) for seconds in re.findall(r"Traverse\s*: ([\d.]+)", output)]
                errors = [best(rf"{name} percentile: (\S+)", output) for name in ("50th", "1st")]
                yield Row(
                    f"Tree, {shape}, {2**power:,}, steps/s (errors {ours['force_error']['median']:.1e}, "
                    f"{ours['force_error']['p99']:.1e})",
                    1 / ours["seconds_per_step"],
                    "Ryoanji's walk" + (f" ({errors[0]:.1e}, {errors[1]:.1e})" if all(errors) else ""),
                    1 / min(walks) if walks else None,
                )


def matmul(bench: Bench) -> Iterator[Row]:
    precisions = ["fp64", "fp32", "tf32", "fp16", "bf16", "fp8", "int8"]
    sides = [4096, 8192, 4097]
    ours = bench.ours("matmul", [f"library-{name}" for name in precisions], sides, 1e12)
    ours |= bench.ours("matmul", ["register", "tensor"], [4096], 1e12)
    sample = best(
        r"Performance= ([\d.]+)", bench.peer("matrixMul", "-wA=4096", "-hA=4096", "-wB=4096", "-hB=4096"), factor=1e-3
    )
    for variant, name, theirs in (
        ("register", "matrixMul", sample),
        ("register", "cuBLAS FP32", ours.get(("library-fp32", 4096))),
        ("tensor", "cuBLAS FP16", ours.get(("library-fp16", 4096))),
    ):
        yield Row(f"`{variant}`, 4,096, TFLOP/s", ours.get((variant, 4096)), name, theirs)
    for side in sides:
        for name in precisions if side % 16 == 0 else precisions[:5]:
            yield Row(
                f"`library-{name}`, {side:,}, TFLOP/s",
                ours.get((f"library-{name}", side)),
                "PyTorch",
                pytorch_peer.matmul(name, side),
            )


def train(bench: Bench) -> Iterator[Row]:
    """Steps a second: a whole lesson by the host's clock, and then single steps at other batch sizes."""
    operations = 2 * (2 * 784 * 1000 + 3 * 1000 * 1000 + 3 * 1000 * 10)
    ours = bench.ours("train", ["lesson", "step"], [37, 400, 3000], operations)
    for (variant, batch), pictures in sorted(ours.items()):
        yield Row(f"`{variant}`, batch {batch:,}, steps/s", pictures / batch, "PyTorch", pytorch_peer.train(batch))


def conv(bench: Bench) -> Iterator[Row]:
    """The peer gets the layer shapes that Warpgauge reports, in each of its two layouts."""
    results = bench.results("conv")
    for whole in (result for result in results if "layer" not in result):
        layers = []
        for result in results:
            if result["variant"] == whole["variant"] and "layer" in result:
                kernel, _, channels, filters, side, _, stride, *_ = map(
                    int, [*re.findall(r"\d+", result["parameters"]["layer"]), "1"]
                )
                layers.append(
                    pytorch_peer.Layer(channels, filters, side, kernel, stride, result["parameters"]["repeats"])
                )
        for layout in ("NCHW", "NHWC"):
            theirs = pytorch_peer.conv(layers, whole["size"], whole["variant"].split("-")[1], layout)
            yield Row(f"`{whole['variant']}`, TFLOP/s", whole["value"] / 1e12, f"PyTorch, {layout}", theirs)


def print_repeatability(bench: Bench) -> None:
    start = time.perf_counter()
    runs = [bench.results("quick") for _ in range(5)]
    print(f"\nFive quick checks, {(time.perf_counter() - start) / 5:.1f} s each:\n")
    print("| Headline | Median | Range |\n|---|--:|--:|")
    for results in zip(*runs, strict=True):
        values = [result["value"] for result in results]
        middle = statistics.median(values)
        extent = (max(values) - min(values)) / middle
        print(f"| `{results[0]['variant']}` | {middle:.4g} {results[0]['unit']} | {extent:.2%} |")


def figure(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.1f}"


def main() -> int:
    # PyTorch keeps the GPU open once it has started, so it comes last.
    groups = {
        "memory": memory,
        "transfer": transfer,
        "nbody": nbody,
        "tree": tree,
        "matmul": matmul,
        "train": train,
        "conv": conv,
    }
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("peers", type=Path)
    parser.add_argument("--cli", type=Path, default=Path(__file__).resolve().parents[2] / "build/bin/warpgauge-cli")
    parser.add_argument("--only", nargs="+", choices=["quick", *groups], default=["quick", *groups])
    arguments = parser.parse_args()
    bench = Bench(arguments.cli.resolve(), arguments.peers.resolve())
    if subprocess.run(
        [bench.cli, "run", "latency", "--variant=launch", "--device=cuda:0"], stdout=subprocess.DEVNULL
    ).returncode:
        return 3

    if "quick" in arguments.only:
        print_repeatability(bench)
    print("\n| Work | Warpgauge | Peer | Its figure | Ratio |\n|---|--:|---|--:|--:|")
    for row in (row for name, group in groups.items() if name in arguments.only for row in group(bench)):
        if row.ours and row.theirs:
            cells = [row.work, figure(row.ours), row.peer, figure(row.theirs), f"{row.ours / row.theirs:.3f}"]
            print("|", " | ".join(cells), "|", flush=True)
        else:
            print(f"{row.work}: no figure from {row.peer if row.ours else 'Warpgauge'}", file=sys.stderr)
    return 0


if __name__ == "__main__":
    sys.exit(main())
