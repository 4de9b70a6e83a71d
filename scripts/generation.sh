#!/usr/bin/env bash
# Runs one generation of the network: self-play, a fit, calibration, a match against the best so
# far, and promotion if the new weights win.
#
#   scripts/generation.sh DIR       on this machine
#   scripts/generation.sh DIR 200   with self-play and matches as 200 Slurm shards
#
# DIR/best.bin starts as the committed weights. Run it again to resume, or for the next generation.
set -euo pipefail
# With a trap the shell waits for the running step, which so does not outlive it.
trap 'exit 130' INT TERM

if (($# < 1 || $# > 2)); then
    echo "usage: generation.sh DIR [SLURM_SHARDS]" >&2
    exit 2
fi
dir=$1 shards=${2:-}
scripts=$(dirname "$0")

: "${NACRE:=nacre}" "${BRAIN:=pbrain-nacre}"
: "${LEAGUES:=freestyle:15 freestyle:20 standard:15 renju:15 caro:15 caro-overline:15}"
# Games are for each league.
: "${GAMES:=20000}" "${CLEAN_GAMES:=2000}" "${NODES:=2000}" "${BRANCHES:=1}"
: "${MATCH_GAMES:=400}" "${MATCH_NODES:=10000}"
# The fit goes this many times through the games of the last WINDOW generations.
: "${EPOCHS:=4}" "${WINDOW:=4}"

shared_out() {
    if [[ $shards ]]; then
        sbatch --wait --array="1-$shards" --output="$here/slurm-%A-%a.log" \
            "$scripts/slurm-shards.sh" "$@"
    else
        "$@"
    fi
}

mkdir -p "$dir"
[[ -e $dir/best.bin ]] || cp "$scripts/../weights/nacre.bin" "$dir/best.bin"
number=1
while [[ -e $dir/$number/verdict ]]; do ((++number)); done
here=$dir/$number
mkdir -p "$here"
# A generation keeps its own copy, so that it resumes the same even after its promotion.
[[ -e $here/old.bin ]] || cp "$dir/best.bin" "$here/old.bin"

# selfplay LEAGUES [FLAG...]
selfplay() {
    for league in $1; do
        shared_out "$NACRE" train selfplay --rule "${league%:*}" --size "${league#*:}" \
            --nodes "$NODES" --seed "$number" "${@:2}"
    done
}

selfplay "$LEAGUES" --weights "$here/old.bin" --games "$GAMES" --branches "$BRANCHES" \
    --out "$here/games"

if [[ ! -e $here/fitted.bin ]]; then
    games=()
    for ((earlier = number; earlier > 0 && earlier > number - WINDOW; earlier--)); do
        games+=("$dir/$earlier/games")
    done
    "$NACRE" train fit "${games[@]}" --weights "$here/old.bin" --epochs "$EPOCHS" --rate 4 \
        --out "$here/fitted.bin"
fi

if [[ ! -e $here/new.bin ]]; then
    clean=(--weights "$here/fitted.bin" --slips 0 --out "$here/clean")
    selfplay "$LEAGUES" --games "$CLEAN_GAMES" "${clean[@]}"
    # Without a small board and a large one, the calibration cannot learn what room is worth.
    others=$(for league in $LEAGUES; do printf '%s\n' "${league%:*}":{11,19}; done | sort -u)
    selfplay "$others" --games $(((CLEAN_GAMES + 9) / 10)) "${clean[@]}"
    "$NACRE" train calibrate "$here/clean" --weights "$here/fitted.bin" --out "$here/new.bin"
fi

cores=1
[[ $shards ]] || cores=$(getconf _NPROCESSORS_ONLN)
for league in $LEAGUES; do
    folder=$here/matches/${league/:/-}
    shared_out "$NACRE" match --rule "${league%:*}" --size "${league#*:}" \
        --engine "$BRAIN" name=new pause=0 "info.weights=$here/new.bin" \
        --engine "$BRAIN" name=old pause=0 "info.weights=$here/old.bin" \
        --games "$MATCH_GAMES" --nodes "$MATCH_NODES" --concurrency "$cores" \
        --out "$folder" >/dev/null
    [[ $("$NACRE" standings "$folder" --json) =~ \"games\":([0-9]+) ]]
    if ((BASH_REMATCH[1] < MATCH_GAMES)); then
        echo "generation.sh: the match in $folder is unfinished; run this again to resume" >&2
        exit 1
    fi
done

"$NACRE" standings "$here"/matches/* --sprt 0,10
verdict="kept the old weights"
if [[ $("$NACRE" standings "$here"/matches/* --sprt 0,10 --json) == *'"verdict":"H1"'* ]]; then
    cp "$here/new.bin" "$dir/best.draft"
    mv "$dir/best.draft" "$dir/best.bin"
    verdict="promoted the new weights to $dir/best.bin"
fi
echo "Generation $number $verdict" | tee "$here/verdict"
