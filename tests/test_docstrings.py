"""People look things up with `cards.play?`, so each public name must explain itself."""

import doctest
import inspect

import pytest

import cards


def public_names():
    for name in cards.__all__:
        value = getattr(cards, name)
        yield name, value
        if inspect.ismodule(value):
            members = ((f"{name}.{member}", getattr(value, member)) for member in value.__all__)
            yield from (pair for pair in members if callable(pair[1]))


PUBLIC = dict(public_names())


@pytest.mark.parametrize("name", PUBLIC)
def test_a_public_name_has_a_docstring_whose_examples_run(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS)
    assert ">>>" in (PUBLIC[name].__doc__ or "")
    finder = doctest.DocTestFinder(recurse=not inspect.ismodule(PUBLIC[name]))
    for test in finder.find(PUBLIC[name], name, globs={"cards": cards}):
        assert not runner.run(test).failed
