from operator import add

from cards.coach.breadth_first import breadth_first


def steps(stair):
    """Up five stairs, one or two at a time."""
    return [step for step in (1, 2) if stair + step <= 5]


def climb(**limits):
    return dict(breadth_first(0, steps, add, **limits))


def test_each_position_comes_once_with_the_first_of_its_shortest_lines():
    lines = [(), (1,), (2,), (1, 2), (2, 2), (1, 2, 2)]
    assert list(climb().items()) == list(enumerate(lines))


def test_limits():
    assert list(climb(depth=0)) == [0]
    assert list(climb(depth=2)) == [0, 1, 2, 3, 4]
    assert list(climb(max_expanded=2)) == [0, 1, 2, 3]
    assert climb(avoid=[1, 3]) == {0: (), 2: (2,), 4: (2, 2), 5: (2, 2, 1)}
