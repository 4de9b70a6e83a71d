"""A run's folder: its checkpoint, and the samples of its recent generations."""

import os
import zlib
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import numpy as np
import torch

import nacre
from teacher.network import Network
from teacher.samples import Samples
from teacher.training import new_optimizer

CHECKPOINT = "checkpoint.pt"


@dataclass(frozen=True)
class Setup:
    """What is fixed when a run starts."""

    rule: str = "freestyle"
    size: str = "15x15"
    blocks: int = 6
    channels: int = 128
    seed: int = 1


class Run:
    """A network, its optimizer, and how many generations it has learned from."""

    def __init__(self, folder: Path, device: torch.device, **given: Any) -> None:
        """Opens the run in a folder, or starts one. What is given of its `Setup` must agree."""
        self.folder, path = folder, folder / CHECKPOINT
        saved = torch.load(path, map_location="cpu", weights_only=True) if path.exists() else None
        self.setup = Setup(**(saved["setup"] if saved else given))
        for name, wanted in given.items():
            if (found := getattr(self.setup, name)) != wanted:
                raise ValueError(f"{folder}: the run has --{name} {found}, not {wanted}")
        self.size = nacre.Position(size=self.setup.size).size
        torch.manual_seed(self.setup.seed)
        self.network = Network(self.setup.blocks, self.setup.channels).to(device).eval()
        self.optimizer = new_optimizer(self.network)
        self.generation: int = 0
        if saved:
            self.network.load_state_dict(saved["network"])
            # This moves the optimizer's state to the device of the weights.
            self.optimizer.load_state_dict(saved["optimizer"])
            self.generation = saved["generation"]

    def window(self, new: Samples, generations: int) -> Samples:
        """Stores the samples of the generation under way, and adds those of the ones before it."""
        self.folder.mkdir(parents=True, exist_ok=True)
        np.save(self._samples(self.generation), new)
        first = max(0, self.generation + 1 - generations)
        for old in range(first):
            self._samples(old).unlink(missing_ok=True)
        kept = map(self._samples, range(first, self.generation + 1))
        return np.concatenate([np.load(path, mmap_mode="r") for path in kept if path.exists()])

    def end_generation(self) -> None:
        """Saves beside the checkpoint and renames, so that a stop at any time leaves it whole."""
        self.generation += 1
        state = {
            "setup": asdict(self.setup),
            "generation": self.generation,
            "network": self.network.state_dict(),
            "optimizer": self.optimizer.state_dict(),
        }
        draft = self.folder / f"{CHECKPOINT}.new"
        with draft.open("wb") as file:
            torch.save(state, file)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(self.folder / CHECKPOINT)

    def checksum(self) -> int:
        """Tells these weights from any others."""
        weights = torch.cat([weight.detach().flatten() for weight in self.network.parameters()])
        return zlib.crc32(weights.cpu().numpy().tobytes())

    def _samples(self, generation: int) -> Path:
        return self.folder / f"samples-{generation}.npy"
