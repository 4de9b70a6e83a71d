import inspect
import re
from pathlib import Path

import nacre

MANUAL = Path(__file__).parents[2] / "docs" / "python.md"


def test_the_examples_run_one_after_another() -> None:
    examples = re.findall(r"```python\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL)
    assert examples
    names: dict[str, object] = {}
    for number, example in enumerate(examples, 1):
        exec(compile(example, f"example {number} of {MANUAL.name}", "exec"), names)


def test_everything_public_has_a_docstring() -> None:
    for name in set(nacre.__all__) - {"__version__"}:
        item = getattr(nacre, name)
        members = vars(item).items() if inspect.isclass(item) else []
        assert item.__doc__, name
        assert all(member.__doc__ for key, member in members if not key.startswith("_")), name
