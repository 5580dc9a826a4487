import re
from pathlib import Path

MANUAL = Path(__file__).parents[2] / "docs" / "library.md"


def test_the_examples_print_what_the_manual_shows(capsys):
    pattern = r"```python\n(.*?)```\s+```text\n(.*?)```"
    examples = re.findall(pattern, MANUAL.read_text(encoding="utf-8"), re.DOTALL)
    assert examples
    names = {}
    for code, output in examples:
        exec(code, names)
        assert capsys.readouterr().out == output
