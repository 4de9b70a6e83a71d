"""The network: a residual tower with a policy head and a win/draw/loss head."""

import torch
from torch import Tensor, nn
from torch.nn import functional

import nacre
from teacher.arrays import Floats, Planes

PLANES = len(nacre.Position().planes(threats=True))
# Keeps an estimate from passing for a forced result.
LEAST_CHANCE = 1e-5


def convolution(inputs: int, outputs: int) -> nn.Sequential:
    return nn.Sequential(
        nn.Conv2d(inputs, outputs, 3, padding=1, bias=False), nn.BatchNorm2d(outputs)
    )


def pool(features: Tensor) -> Tensor:
    """Each channel's mean and maximum over the board."""
    return torch.cat([features.mean((2, 3)), features.amax((2, 3))], 1)


class Block(nn.Module):
    """A residual block. With global pooling, each point also hears of threats that are far away."""

    def __init__(self, channels: int, is_pooled: bool) -> None:
        super().__init__()
        self.first = convolution(channels, channels)
        self.second = convolution(channels, channels)
        self.pooled = nn.Linear(2 * channels, channels) if is_pooled else None

    def forward(self, features: Tensor) -> Tensor:
        inner = functional.relu(self.first(features))
        if self.pooled is not None:
            inner = inner + self.pooled(pool(inner))[:, :, None, None]
        return functional.relu(features + self.second(inner))


class Network(nn.Module):
    def __init__(self, blocks: int, channels: int) -> None:
        super().__init__()
        self.stem = convolution(PLANES + 1, channels)
        self.tower = nn.Sequential(*(Block(channels, index % 3 == 1) for index in range(blocks)))
        self.policy = nn.Conv2d(channels, 1, 1)
        self.result = nn.Sequential(
            nn.Linear(2 * channels, channels), nn.ReLU(), nn.Linear(channels, 3)
        )

    @property
    def device(self) -> torch.device:
        return self.policy.weight.device

    def forward(self, planes: Tensor) -> tuple[Tensor, Tensor]:
        """The logits of the actions, and those of a win, a draw and a loss."""
        # A plane of ones shows where the board ends.
        inputs = functional.pad(planes.float(), (0, 0, 0, 0, 0, 1), value=1.0)
        # bfloat16 needs no loss scaling. Cards before Ampere would only emulate it.
        is_mixed = inputs.is_cuda and torch.cuda.get_device_capability(inputs.device)[0] >= 8
        with torch.autocast(inputs.device.type, torch.bfloat16, enabled=is_mixed):
            inputs = inputs.contiguous(memory_format=torch.channels_last)
            features = self.tower(functional.relu(self.stem(inputs))).float()
        # A pass is legal only when nothing else is, so its logit does not matter.
        logits = functional.pad(self.policy(features).flatten(1), (0, 1))
        return logits, self.result(pool(features))

    @torch.no_grad()
    def evaluate(self, planes: Planes) -> tuple[Floats, Floats]:
        """What a search asks for. The network must be in evaluation mode."""
        logits, results = self(torch.from_numpy(planes).to(self.device))
        results = results.softmax(1) * (1 - 3 * LEAST_CHANCE) + LEAST_CHANCE
        return logits.cpu().numpy(), results.cpu().numpy()
