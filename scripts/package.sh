#!/usr/bin/env bash
# Builds and packs Nacre into dist/, on x86-64 Linux:
#
#     scripts/package.sh [gomocup] [windows] [linux]      (all three by default)
#
#     gomocup   nacre-gomocup.zip, the tournament entry: pbrain-nacre64.exe alone
#     windows   nacre-VERSION-windows-x64.zip: nacre.exe and pbrain-nacre.exe
#     linux     nacre-VERSION-linux-x64.tar.gz: nacre and pbrain-nacre
#
# The Windows packages need zip and MinGW (on Debian, gcc-mingw-w64-x86-64). Set
# WINDOWS_TARGET=x86_64-win7-windows-gnu for programs that also run on Windows 7 and Wine 8.
set -euo pipefail
cd "$(dirname "$0")/.."

readonly GOMOCUP_MAX_BYTES=8000000
readonly SYSTEM_DLLS=(
    'api-ms-win-.*' advapi32 bcrypt bcryptprimitives combase kernel32 msvcrt ntdll ole32 oleaut32
    psapi rpcrt4 shell32 user32 userenv ws2_32
)

version=$(cargo pkgid | sed 's/.*[#@]//')
dist=$PWD/dist
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT

fail() {
    echo "error: $*" >&2
    exit 1
}

# build TARGET [CARGO ARGUMENT...] leaves the programs in $built.
build() {
    # These flags displace the builder's own, which may name its processor. Nacre picks wider
    # instructions at run time.
    CARGO_ENCODED_RUSTFLAGS=$'-Ctarget-cpu=x86-64\x1f-Ctarget-feature=+crt-static' \
        CARGO_PROFILE_RELEASE_STRIP=symbols \
        scripts/cross.sh "$1" build --release --locked "${@:2}"
    built=${CARGO_TARGET_DIR:-target}/$1/release
}

build_for_windows() {
    local tool target=${WINDOWS_TARGET:-x86_64-pc-windows-gnu}
    for tool in zip x86_64-w64-mingw32-gcc x86_64-w64-mingw32-objdump; do
        command -v "$tool" >/dev/null || fail "a Windows package needs $tool"
    done
    # The `cc` crate knows no compiler for the Windows 7 target, and would build SQLite for Linux.
    TARGET_CC=x86_64-w64-mingw32-gcc TARGET_AR=x86_64-w64-mingw32-ar build "$target" "$@"
}

check_is_static() {
    local imports foreign
    imports=$(x86_64-w64-mingw32-objdump -p "$1" | sed -n 's/.*DLL Name: //p')
    if foreign=$(grep -ivxf <(printf '%s\\.dll\n' "${SYSTEM_DLLS[@]}") <<<"$imports"); then
        fail "$(basename "$1") needs ${foreign//$'\n'/, }, which Windows may not have"
    fi
}

# publish ARCHIVE moves a finished archive from the stage to dist/.
publish() {
    mkdir -p "$dist"
    mv "$stage/$1" "$dist/$1"
    echo "dist/$1: $(wc -c <"$dist/$1") bytes"
}

# stage_release NAME PROGRAM... gathers the programs and their papers in one folder.
stage_release() {
    mkdir "$stage/$1"
    cp -r "${@:2}" LICENSE README.md CHANGELOG.md CONTRIBUTING.md docs openings "$stage/$1"
}

pack_gomocup() {
    local archive=nacre-gomocup.zip program=$stage/pbrain-nacre64.exe bytes
    build_for_windows --no-default-features --features book --bin pbrain-nacre
    cp "$built/pbrain-nacre.exe" "$program"
    check_is_static "$program"
    zip -q -9 --junk-paths "$stage/$archive" "$program" LICENSE
    bytes=$(wc -c <"$stage/$archive")
    ((bytes <= GOMOCUP_MAX_BYTES)) || fail "$archive has $bytes bytes, over Gomocup's $GOMOCUP_MAX_BYTES"
    publish "$archive"
}

pack_windows() {
    local name=nacre-$version-windows-x64
    build_for_windows --bins
    check_is_static "$built/nacre.exe"
    check_is_static "$built/pbrain-nacre.exe"
    stage_release "$name" "$built/nacre.exe" "$built/pbrain-nacre.exe"
    (cd "$stage" && zip -q -9 -r "$name.zip" "$name")
    publish "$name.zip"
}

pack_linux() {
    local name=nacre-$version-linux-x64
    build x86_64-unknown-linux-gnu --bins
    stage_release "$name" "$built/nacre" "$built/pbrain-nacre"
    tar -C "$stage" --owner=0 --group=0 -czf "$stage/$name.tar.gz" "$name"
    publish "$name.tar.gz"
}

(($#)) || set -- gomocup windows linux
for package; do
    [[ $package =~ ^(gomocup|windows|linux)$ ]] || fail "\"$package\" is not gomocup, windows or linux"
done
for package; do
    case $package in
        gomocup) pack_gomocup ;;
        windows) pack_windows ;;
        linux) pack_linux ;;
    esac
done
