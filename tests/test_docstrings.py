"""People look things up with `cards.play?`, so each public name must explain itself."""

import doctest
import inspect

import pytest

import cards


def public_names():
    for name in cards.__all__:
        value = getattr(cards, name)
        if inspect.ismodule(value):
            yield from ((f"{name}.{member}", getattr(value, member)) for member in value.__all__)
        else:
            yield name, value


PUBLIC = {name: value for name, value in public_names() if callable(value)}


@pytest.mark.parametrize("name", PUBLIC)
def test_a_public_name_has_a_docstring_whose_examples_run(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS)
    assert ">>>" in (PUBLIC[name].__doc__ or "")
    for test in doctest.DocTestFinder().find(PUBLIC[name], name, globs={"cards": cards}):
        assert not runner.run(test).failed
