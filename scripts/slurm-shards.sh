#!/bin/sh
# Runs a match or self-play as a Slurm job array, one shard a task:
#
#   sbatch --array=1-8 scripts/slurm-shards.sh nacre match --engine ./new --engine ./old --out m
#   sbatch --array=1-8 scripts/slurm-shards.sh nacre train selfplay --seed 1 --out games
#
# The folder must be one that every node sees. To resume, submit the same array again.
#
#SBATCH --job-name=nacre
#SBATCH --output=nacre-%A-%a.log
#SBATCH --open-mode=append
#SBATCH --requeue
set -eu

shards=${SLURM_ARRAY_TASK_COUNT:-0}
if [ $# -eq 0 ] || [ "${SLURM_ARRAY_TASK_MIN:-}-${SLURM_ARRAY_TASK_MAX:-}" != "1-$shards" ]; then
    echo "usage: sbatch --array=1-N slurm-shards.sh COMMAND..." >&2
    exit 2
fi
exec "$@" --shard "$SLURM_ARRAY_TASK_ID/$shards"
