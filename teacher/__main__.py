"""The command line."""

import argparse
import sys
from collections.abc import Callable, Sequence
from dataclasses import fields
from pathlib import Path

import torch

import nacre
from teacher import commands
from teacher.run import CHECKPOINT, Run, Setup


def main(words: Sequence[str] | None = None) -> int:
    args = _parser().parse_args(words)
    given = {it.name: getattr(args, it.name) for it in fields(Setup) if it.name in args}
    try:
        if args.command is not commands.train and not (args.folder / CHECKPOINT).exists():
            raise ValueError(f"{args.folder}: it holds no run; train one first")
        run = Run(args.folder, args.device, **given)
        print(f"{run.setup.rule} on {run.setup.size}, generation {run.generation}, {args.device}")
        args.command(run, args)
    except (ValueError, OSError, FloatingPointError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("python -m teacher", description="Nacre's teacher network")
    subcommands = parser.add_subparsers(required=True)

    def subcommand(
        command: Callable[[Run, argparse.Namespace], None], about: str, visits: int
    ) -> argparse.ArgumentParser:
        own = subcommands.add_parser(
            command.__name__,
            help=about,
            description=about,
            formatter_class=argparse.ArgumentDefaultsHelpFormatter,
        )
        own.set_defaults(command=command)
        own.add_argument("folder", type=Path, help="the run's folder")
        device = "cuda" if torch.cuda.is_available() else "cpu"
        own.add_argument("--device", type=_device, default=device, help="such as cuda:1")
        _count(own, "--visits", visits, "the search's visits for each move", least=2)
        return own

    train = subcommand(commands.train, "Learn by self-play; run it again to go on", visits=64)
    _count(train, "--generations", 100, "stop when the run has this many")
    _count(train, "--games", 4096, "games in each generation")
    _count(train, "--parallel", 2048, "games that are searched at once")
    _count(train, "--window", 10, "learn from this many generations, and delete older samples")
    _count(train, "--reuse", 4, "how often a position is learned from, on average")
    _count(train, "--batch", 1024, "positions in each step", least=2)
    train.add_argument("--rate", type=_rate, default=1e-3, help="the learning rate")
    setup = train.add_argument_group("fixed when a run starts", argument_default=argparse.SUPPRESS)
    setup.add_argument("--rule", type=_rule, help=f"(default: {Setup.rule})")
    setup.add_argument("--size", type=_size, help=f"N or WxH (default: {Setup.size})")
    setup.add_argument("--blocks", type=_at_least(1), help=f"(default: {Setup.blocks})")
    setup.add_argument("--channels", type=_at_least(1), help=f"(default: {Setup.channels})")
    setup.add_argument("--seed", type=_at_least(0), help=f"(default: {Setup.seed})")

    match = subcommand(commands.match, "Play Nacre from each opening with both colours", visits=800)
    _count(match, "--nodes", 25_000, "Nacre's nodes for each move")
    _count(match, "--pairs", 100, "the most openings to play")
    match.add_argument("--openings", type=Path, help="in place of those of `nacre match`")

    about = "Write labelled games for `nacre train fit`; run it again to go on"
    distil = subcommand(commands.distil, about, visits=128)
    distil.add_argument("out", type=Path, help="the folder for the games")
    _count(distil, "--games", 100_000, "stop when the file has this many")
    _count(distil, "--parallel", 2048, "games that are searched at once")
    _count(distil, "--shard", 1, "another number plays other games, into another file")
    return parser


def _count(
    parser: argparse.ArgumentParser, flag: str, default: int, about: str, least: int = 1
) -> None:
    parser.add_argument(flag, type=_at_least(least), default=default, metavar="N", help=about)


def _at_least(least: int) -> Callable[[str], int]:
    def number(text: str) -> int:
        if not least <= int(text) < 2**32:
            raise argparse.ArgumentTypeError(f"{text} is not from {least} to {2**32 - 1}")
        return int(text)

    return number


def _rate(text: str) -> float:
    if not 0 < float(text) < 1:
        raise argparse.ArgumentTypeError(f"{text} is not between 0 and 1")
    return float(text)


def _device(text: str) -> torch.device:
    try:
        return torch.zeros(1, device=text).device
    except (RuntimeError, AssertionError) as error:
        raise argparse.ArgumentTypeError(str(error)) from error


def _position(rule: str | None = None, size: str | None = None) -> nacre.Position:
    try:
        return nacre.Position(rule=rule, size=size)
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from error


def _rule(text: str) -> str:
    return _position(rule=text).rule


def _size(text: str) -> str:
    return "x".join(map(str, _position(size=text).size))


if __name__ == "__main__":
    sys.exit(main())
