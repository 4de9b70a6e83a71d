"""Gradient descent on the samples of recent games."""

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from teacher.network import Network
from teacher.samples import Samples, unpack

WEIGHT_DECAY = 0.01
MOST_GRADIENT_NORM = 1.0
# Finite, since a target of zero times an infinite log-probability is not a number.
NO_CANDIDATE = -1e9


def new_optimizer(network: Network) -> torch.optim.Optimizer:
    return torch.optim.AdamW(network.parameters(), weight_decay=WEIGHT_DECAY)


def fit(
    network: Network,
    optimizer: torch.optim.Optimizer,
    samples: Samples,
    size: list[int],
    *,
    steps: int,
    batch_size: int,
    rate: float,
    rng: np.random.Generator,
) -> tuple[float, float]:
    """Takes that many steps, and returns the mean cross-entropies of the policy and the result."""
    for group in optimizer.param_groups:
        group["lr"] = rate
    # Summed on the device, so that no step waits for the one before.
    total = torch.zeros(2, device=network.device)
    network.train()
    for _ in range(steps):
        arrays = unpack(samples[rng.integers(len(samples), size=batch_size)], size)
        planes, candidates, policy, result = (
            torch.from_numpy(array).to(network.device) for array in arrays
        )
        symmetry = int(rng.integers(8 if size[0] == size[1] else 4))
        logits, result_logits = network(turn(planes, symmetry))
        logits = logits.masked_fill(~turn_actions(candidates, size, symmetry), NO_CANDIDATE)
        policy_loss = functional.cross_entropy(logits, turn_actions(policy, size, symmetry))
        losses = torch.stack([policy_loss, functional.cross_entropy(result_logits, result)])
        optimizer.zero_grad()
        torch.autograd.backward(losses.sum())
        torch.nn.utils.clip_grad_norm_(network.parameters(), MOST_GRADIENT_NORM)
        optimizer.step()
        total += losses.detach()
    network.eval()
    if not total.isfinite().all():
        raise FloatingPointError("the loss is not finite; go on with a lower --rate")
    return total[0].item() / steps, total[1].item() / steps


def turn(planes: Tensor, symmetry: int) -> Tensor:
    """Mirrors the last two axes by the low two bits, and transposes them by the third."""
    planes = planes.flip([axis for axis in (-1, -2) if symmetry & -axis])
    return planes.transpose(-1, -2) if symmetry & 4 else planes


def turn_actions(values: Tensor, size: list[int], symmetry: int) -> Tensor:
    """As `turn`, for a value for each action. The pass stays last."""
    points = turn(values[:, :-1].reshape(-1, size[1], size[0]), symmetry)
    return torch.cat([points.flatten(1), values[:, -1:]], 1)
