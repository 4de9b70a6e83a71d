"""What each subcommand does."""

import time
from argparse import Namespace
from pathlib import Path

import numpy as np

import nacre
from teacher import samples
from teacher.arrays import value
from teacher.match import play_match, summary
from teacher.run import Run
from teacher.selfplay import SelfPlay
from teacher.training import fit

OPENINGS = Path(__file__).parent.parent / "openings"


def train(run: Run, args: Namespace) -> None:
    while run.generation < args.generations:
        started = time.monotonic()
        # A resumed run goes on as if it had never stopped.
        rng = np.random.default_rng([run.setup.seed, run.generation])
        games = list(_self_play(run, args).games(args.games, rng))
        new = samples.of_games(games)
        policy_loss, result_loss = fit(
            run.network,
            run.optimizer,
            run.window(new, args.window),
            run.size,
            steps=max(1, args.reuse * len(new) // args.batch),
            batch_size=args.batch,
            rate=args.rate,
            rng=rng,
        )
        run.end_generation()
        black, white = (sum(it.end.result == side for it in games) for side in ("black", "white"))
        print(
            f"Generation {run.generation}: {len(games)} games, Black won {black} and White {white},"
            f" {len(new)} positions, policy loss {policy_loss:.3f}, result loss {result_loss:.3f},"
            f" {time.monotonic() - started:.0f} s",
            flush=True,
        )


def match(run: Run, args: Namespace) -> None:
    rule, (width, height) = run.setup.rule, run.size
    board = width if width == height else run.setup.size
    path = args.openings or OPENINGS / f"level-{rule}{board}.txt"
    if not args.openings and not path.exists():
        raise ValueError(f"there are no usual openings for {rule} on {board}; give --openings")
    openings = [game.position() for game in nacre.read(path, rule=rule, size=run.size)]
    scores = play_match(openings[: args.pairs], run.network.evaluate, args.visits, args.nodes)
    print(f"Teacher at {args.visits} visits against Nacre at {args.nodes} nodes: {summary(scores)}")


def distil(run: Run, args: Namespace) -> None:
    rule, weights = run.setup.rule, run.checksum()
    args.out.mkdir(parents=True, exist_ok=True)
    path = (
        args.out / f"teacher-{rule}-{run.setup.size}-{weights:08x}-{args.visits}-{args.shard}.games"
    )
    # `nacre train fit` holds games out by their seed and number.
    seed = weights << 32 | args.shard
    with nacre.ShardWriter(
        path, rule, run.size, seed=seed, nodes=args.visits, weights=weights
    ) as shard:
        if len(shard) < args.games:
            rng = np.random.default_rng([seed, len(shard)])
            for game in _self_play(run, args).games(args.games - len(shard), rng):
                shard.add(game.end, ((1 + value(game.results)) / 2).clip(0, 1), game.policies)
        print(f"{path}: {len(shard)} games")


def _self_play(run: Run, args: Namespace) -> SelfPlay:
    return SelfPlay(run.setup.rule, run.size, run.network.evaluate, args.visits, args.parallel)
