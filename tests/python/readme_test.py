"""Runs the README's first program."""

import re


def test_the_first_program_prints_where_the_ball_will_be(root, capsys):
    [program] = re.findall(r"```python\n(.*?)```", (root / "README.md").read_text(), re.DOTALL)
    exec(program, {})
    assert capsys.readouterr().out == "1.5 3.75\n"
