"""What the tests share."""

import json
import os
import subprocess
from collections.abc import Callable
from pathlib import Path
from typing import Any

import pytest


@pytest.fixture(autouse=True)
def _in_empty_folder(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def cli() -> Callable[[str], Any]:
    """Runs the program that NACRE names with --json, and gives what it prints."""
    if "NACRE" not in os.environ:
        pytest.skip("NACRE does not name the nacre program")
    return lambda words: json.loads(
        subprocess.check_output([os.environ["NACRE"], *words.split(), "--json"])
    )


@pytest.fixture
def shared_data() -> Path:
    """The public test data, which lies beside the repository."""
    folder = Path(__file__).parents[3] / "shared" / "data"
    if not folder.exists() and "NACRE_REQUIRE_DATA" not in os.environ:
        pytest.skip("../shared/data is absent")
    return folder
