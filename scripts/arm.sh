#!/usr/bin/env bash
# Runs the tests of all that depends on the processor, and of the bench signature, on 64-bit Arm.
#
# It needs Debian's qemu-user, gcc-aarch64-linux-gnu and libc6-dev-arm64-cross.
set -euo pipefail
cd "$(dirname "$0")/.."

export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER="qemu-aarch64 -L /usr/aarch64-linux-gnu"
scripts/cross.sh aarch64-unknown-linux-gnu test --locked --lib --no-default-features -- \
    engine::simd engine::eval::network engine::bench
