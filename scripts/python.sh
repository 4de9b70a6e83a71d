#!/usr/bin/env bash
# Checks the Python package and the teacher: ruff, mypy, the stubs against the module, and pytest.
#
#   scripts/python.sh [PYTEST_ARGUMENT...]
#
# The tools are installed in the environment NACRE_PYTHON_ENV, by default target/python.
set -euo pipefail
cd "$(dirname "$0")/.."

environment=${NACRE_PYTHON_ENV:-target/python}
python=$environment/bin/python
if [[ ! -x $python ]]; then
    # PyPI's PyTorch comes with gigabytes of CUDA, and conda-forge's does not.
    if command -v micromamba >/dev/null; then
        micromamba create --quiet --yes --prefix "$(realpath -m "$environment")" \
            --channel conda-forge python=3.11 pip pytorch-cpu
    else
        python3 -m venv "$environment"
    fi
fi
# As a flag, this would be refused by the pip that comes with some builds of Python 3.10.
export PIP_ROOT_USER_ACTION=ignore
"$python" -m pip install --quiet --requirement python/requirements-ci.txt

# Building a test too gives the dependencies the features that they have in the Rust tests, so the
# library is compiled once for both.
export PYO3_BUILD_EXTENSION_MODULE=1
cargo build --locked --package nacre --package nacre-python --lib --bins --test library
built=$(realpath "${CARGO_TARGET_DIR:-target}/debug")
ln -sf "$built/lib_nacre.so" python/nacre/_nacre.abi3.so
export PYTHONPATH=$PWD/python NACRE=$built/nacre

"$python" -m ruff format --check
"$python" -m ruff check
"$python" -m mypy
"$python" -m mypy.stubtest nacre._nacre
"$python" -m pytest "$@"
