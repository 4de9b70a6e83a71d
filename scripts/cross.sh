#!/usr/bin/env bash
# Runs a cargo command for another platform:
#
#     scripts/cross.sh TARGET COMMAND [ARGUMENT...]
#
# The target's standard library comes from rustup. If rustup has none, it is built from its
# source, which comes from rustup or else from conda-forge, through micromamba.
set -euo pipefail
cd "$(dirname "$0")/.."

target=${1:?name a target}
command=${2:?name a cargo command}
shift 2

has_library() {
    [[ -d $(rustc --print target-libdir --target "$target") ]] ||
        rustup target add "$target" 2>/dev/null
}

find_library_source() {
    local library=lib/rustlib/src/rust/library version prefix
    if [[ -d $(rustc --print sysroot)/$library ]] || rustup component add rust-src 2>/dev/null; then
        return
    fi
    version=$(rustc --version | cut -d' ' -f2)
    prefix=$(realpath -m "${CARGO_TARGET_DIR:-target}/rust-src-$version")
    if [[ ! -d $prefix/$library ]]; then
        if ! command -v micromamba >/dev/null; then
            echo "error: $target needs rust-src $version, from rustup or through micromamba" >&2
            exit 1
        fi
        micromamba create --yes --quiet --prefix "$prefix" --channel conda-forge --no-deps \
            "rust-src=$version" >&2
    fi
    # Cargo's only way to take the source from outside the toolchain.
    export __CARGO_TESTS_ONLY_SRC_ROOT=$prefix/$library
}

# These link nothing, so they can do without SQLite, and without a C compiler for the target.
if [[ $command == check || $command == clippy ]]; then
    export LIBSQLITE3_SYS_USE_PKG_CONFIG=1
fi

if has_library; then
    exec cargo "$command" --target "$target" "$@"
fi
echo "Building the standard library for $target from its source" >&2
find_library_source
RUSTC_BOOTSTRAP=1 exec cargo "$command" -Zbuild-std --target "$target" "$@"
