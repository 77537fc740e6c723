"""The exercises of chapters 5 and 9. nbval runs both chapters with none of them answered."""

import ast
import re
from textwrap import dedent

import nbformat
import pytest

import cards
from cards.book.course import CODE_EXERCISES
from cards.environment import NOTEBOOKS
from tests.book.mutations import mutants

MACHINE, SEARCH = (
    {cell.id: cell for cell in nbformat.read(NOTEBOOKS / name, 4).cells}
    for name in ("5-state-machines.ipynb", "9-write-a-search.ipynb")
)
CELLS = MACHINE | SEARCH


def worked(name):
    cell = CELLS[f"{name.replace('_', '-')}-answer"]
    return re.fullmatch(r"(?s)<details>.*```python\n(.*)```.*</details>", cell.source)[1]


@pytest.mark.parametrize(
    ("chapter", "last"), [(MACHINE, "arrows"), (SEARCH, "experiment")], ids=["machine", "search"]
)
def test_with_its_worked_answers_a_chapter_prints_what_is_stored(
    chapter, last, capsys, monkeypatch
):
    monkeypatch.setattr(cards, "play", lambda game, deal: game.deal(deal))
    names, right = {}, 0
    for cell in [*chapter.values()][: [*chapter].index(last) + 1]:
        if cell.cell_type != "code":
            continue
        if found := re.search(r"(?m)^(\w+) = cards.book.mark.*", cell.source):
            exec(worked(found[1]) + found[0], names)
            assert capsys.readouterr().out.startswith("Right")
            assert names[found[1]] is not CODE_EXERCISES[found[1]][1]
            right += 1
        else:
            exec(re.sub(r"(?m)^cards.explore.*", "", cell.source), names)
            assert capsys.readouterr().out == "".join(out.get("text", "") for out in cell.outputs)
    assert right == 5
    opening = names["Table"].deal(int(re.search(r"deal=(\d+)", chapter["table"].source)[1]))
    assert cards.solve(opening, nodes=5000).verdict == "winnable"
    if chapter is MACHINE:
        *columns, stock, (waste,) = (
            tuple(card.rank for card in pile)
            for pile in (*opening.columns, opening.stock, opening.waste)
        )
        assert names["start"] == (tuple(columns), stock, waste)


@pytest.fixture
def mark(capsys):
    def marked(name, source):
        """As a reader's cell would, after the cells before it."""
        names = {"cards": cards} | {other: ours for other, (_, ours) in CODE_EXERCISES.items()}
        exec(MACHINE["start"].source + "\n" + CELLS["wilson"].source, names)
        capsys.readouterr()
        exec(dedent(source), names)
        given = cards.book.mark(name, names[name])
        said = capsys.readouterr().out
        assert given is (names[name] if said.startswith("Right") else CODE_EXERCISES[name][1])
        return said

    return marked


RECURSIVE = """
def depth_first(state, seen=None):
    seen = set() if seen is None else seen
    seen.add(state)
    if state.status == "won":
        return []
    for move in state.legal_moves():
        if state.step(move) not in seen:
            rest = depth_first(state.step(move), seen)
            if rest is not None:
                return [move] + rest
"""
BY_LEVELS = """
def breadth_first(start):
    level, seen = {start: ()}, set()
    while level:
        seen.update(level)
        for state, path in level.items():
            if state.status == "won":
                return path
        level = {s.step(m): p + (m,) for s, p in level.items() for m in s.legal_moves()
                 if s.step(m) not in seen}
"""
SORTING = """
def best_first(start, score):
    waiting, seen = [(start, [])], []
    while waiting:
        waiting.sort(key=lambda entry: score(entry[0]), reverse=True)
        state, path = waiting.pop()
        if state.status == "won":
            return path
        if state.status == "playing" and state not in seen:
            seen.append(state)
            waiting += [(state.step(move), path + [move]) for move in state.legal_moves()]
"""
RIGHT = [
    (
        "legal_moves",
        """
        def legal_moves(s):
            print("thinking")
            near = {n for n in range(3) if s[0][n][-1:] in [(s[2] - 1,), (s[2] + 1,)]}
            return near | {"draw"} if s.stock and any(s.columns) else near
        """,
    ),
    (
        "step",
        """
        def step(s, move):
            piles = dict(enumerate(s.columns), draw=s.stock)
            *rest, card = piles[move]
            *columns, stock = (piles | {move: tuple(rest)}).values()
            return s._replace(columns=tuple(columns), stock=stock, waste=card)
        """,
    ),
    (
        "status",
        'status = lambda s: "won" if s.columns == ((), (), ()) else '
        '["lost", "playing"][len(legal_moves(s)) > 0]',
    ),
    ("replay", "def replay(s, m): return [s] + (replay(step(s, m[0]), m[1:]) if m else [])"),
    ("visible", "def visible(s): return s._replace(stock=tuple(sorted(s.stock)))"),
    ("visible", "def visible(s): return State(s.columns, '#' * len(s.stock), s.waste)"),
    ("depth_first", RECURSIVE),
    ("breadth_first", BY_LEVELS),
    (
        "breadth_first",  # right, but far too slow to finish the large game
        BY_LEVELS.replace("not in seen", "not in [other for other in seen]"),
    ),
    ("best_first", SORTING),
    (
        "key",
        "def key(s): return ' '.join([s.hole[0], *sorted(''.join(p)[::2] for p in s.piles if p)])",
    ),
    (
        "key",  # only how far round the corner each card is from the hole's
        "def key(s): return str(sorted([(c.rank - s.hole.rank) % s.ranks for c in p]"
        " for p in s.piles))",
    ),
    ("bounds", "def bounds(w, l, u): return [wilson(w, w+l+u)[0], 1 - wilson(l, w+l+u)[0]]"),
]


@pytest.mark.parametrize(("name", "source"), RIGHT, ids=[name for name, _ in RIGHT])
def test_an_answer_written_another_way_is_right(mark, name, source):
    assert re.fullmatch(r"Right.*\n", mark(name, source))


# An exercise, a slip in its worked answer, and what the reader is told.
SLIPS = [
    ("legal_moves", "column and ", "", "raises IndexError"),
    ("legal_moves", "column[-1]", "column[0]", "which is"),
    ("legal_moves", "== 1", "in (1, 6)", "ends in 7, which is not next to the waste's 1"),
    ("legal_moves", "if state.stock", "if True", "'draw' is not legal: the stock is empty"),
    ("legal_moves", "append(number)", "append(str(number))", "a move is 0, 1, 2 or 'draw'"),
    ("legal_moves", "return moves", "print(moves)", "lack a `return`?\nIt printed:\n["),
    ("step", "tuple(columns)", "columns", "use only tuples"),
    ("step", "[:-1], state.stock[-1]", "[1:], state.stock[0]", "the stock should be (5,)"),
    ("step", "return State(tuple", "return (tuple", "should give a State"),
    (
        "step",
        "columns[move] = columns[move][:-1]",
        "pile = list(columns[move]); pile.remove(card); columns[move] = tuple(pile)",
        "the columns should be",
    ),
    ("step", "columns[move] = ", "columns[columns.index(columns[move])] = ", "columns should be"),
    ("step", "stock[:-1]", "stock[: state.stock.index(state.stock[-1])]", "the stock should be"),
    ("replay", "in moves", "in moves[:10]", "a list of 11, and should give one of 12"),
    ("breadth_first", "while waiting", "while waiting and len(seen) < 10_000", "with no limit"),
    ("best_first", "not in seen", "not in seen and len(path) < 200", "after seeing 202 of them"),
    ("best_first", "= score(child)", "= abs(score(child))", "with a lower score"),
    ("best_first", "= score(child)", "= int(score(child))", "with a lower score"),
    ("key", "card.rank for", "card.rank // 2 if 4 < card.rank < 12 else card.rank for", "one key"),
    ("status", "not any(state.columns)", "not state.columns", "'won': the columns are empty"),
    ("status", "legal_moves(state)", "state.stock", "should give 'playing'"),
    ("replay", "[start]", "[]", "a list of 0, and should give one of 1"),
    ("replay", "states[-1]", "start", "at index 2"),
    ("visible", '("?",) * len(state.stock)', "()", "can count the stock"),
    ("visible", '("?",) * len(state.stock)', "state.stock[::-1]", "tell the order"),
    ("depth_first", "seen.add(child)", "pass", "again and again"),
    ("depth_first", "pop()", "pop(0)", "tries both B and C"),
    ("depth_first", "[*path, move]", "[*path, child]", "a list of moves that win: [to B]"),
    ("depth_first", "return None", "return []", "letters: A is lost. From A, depth_first gives []"),
    ("breadth_first", "popleft", "pop", "is shorter"),
    ("breadth_first", "[*path, move]", "[move, *path]", "has no move"),
    ("best_first", "len(seen)", "0", "raises TypeError: '<' not supported"),
    ("best_first", "= score(child)", "= -score(child)", "with a lower score, is waiting"),
    ("key", ", state.hole.rank", "", "only the first can be won"),
    ("key", "tuple(sorted(piles))", "frozenset(piles)", "only the first can be won"),
    ("key", "in pile)", "in pile[-2:])", "only the first can be won"),
    ("key", "tuple(sorted(piles))", "sorted(piles)", "cannot go in a set"),
    ("key", "sorted(piles)", "piles", "differ only in the order of their piles"),
    ("key", "hole.rank", "hole", "differ only in their suits"),
    ("bounds", "won + undecided, ", "won, ", "bounds(1, 1, 1) has 0.792 for its high end"),
    ("bounds", "low, high", "100 * low, 100 * high", "should have"),
]


@pytest.mark.parametrize(("name", "old", "new", "words"), SLIPS)
def test_a_slip_is_shown_in_a_small_case(mark, name, old, new, words):
    assert old in worked(name)
    said = mark(name, worked(name).replace(old, new))
    assert said.startswith("Not yet") and words in said
    assert len(said) < 400


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("seen=None", "seen=set()", "kept something"),
        (
            "if rest is not None",
            "if rest",
            "A leads to B; B is won. From A, depth_first gives None",
        ),
        ("move), seen)", "move), set(seen))", "again and again"),
    ],
)
def test_the_slips_of_a_recursive_search(mark, old, new, words):
    assert words in mark("depth_first", RECURSIVE.replace(old, new))


@pytest.mark.parametrize("name", CODE_EXERCISES)
def test_a_blank_or_endless_answer_stops_nothing(mark, name):
    for body in ("...", "pass", '"""Words."""\n    ...'):
        assert mark(name, f"def {name}(*given):\n    {body}").startswith("Not answered yet")
    assert "never ends" in mark(name, f"def {name}(*given):\n    while True: pass")
    assert "RecursionError" in mark(name, f"def {name}(*given): return {name}(*given)")


@pytest.mark.parametrize("verdict", ['"unknown"', "None"])
def test_a_search_that_keeps_its_limit_is_wrong(mark, verdict):
    source = worked("depth_first").replace("return None", f"return {verdict}")
    loop = "for _ in range(1000):\n        if not waiting:\n            return None"
    assert "with no limit" in mark("depth_first", source.replace("while waiting:", loop))


# The mutants that are still right, by their changed line. `{*()}` is the empty set.
IN_ANY_SEARCH = [
    "without return None",  # Python returns None anyway
    "if state.status >= 'won':",  # "lost" and "playing" sort before it
]
EQUIVALENT = {
    "visible": ["return State(state.columns, ('',) * len(state.stock), state.waste)"],  # any mark
    "depth_first": [
        *IN_ANY_SEARCH,
        "waiting, seen = ([(start, [])], {*()})",  # the start may come again, with no new child
        "seen.add(state)",  # a state may wait twice, but it is seen before any child is visited
        "for move in state.legal_moves():",  # the exercise sets no order of moves
    ],
    "breadth_first": [*IN_ANY_SEARCH, "waiting, seen = (deque([(start, [])]), {*()})"],
    "best_first": [
        *IN_ANY_SEARCH,
        "waiting, seen = ([(score(start), 0, start, [])], {*()})",
        "waiting, seen = ([(score(start), 0, start, [])], {score})",
        # The first entry is alone in the heap, so it is never compared.
        "waiting, seen = ([(start, 0, start, [])], {start})",
        "waiting, seen = ([(score(start), -1, start, [])], {start})",
        "waiting, seen = ([(score(start), 1, start, [])], {start})",
    ],
    "key": ["return (state.hole.rank, tuple(sorted(piles)))"],  # the same parts
}


@pytest.mark.parametrize("name", CODE_EXERCISES)
def test_every_mutant_of_a_worked_answer_is_rejected_or_equivalent(mark, name):
    original = {line.strip() for line in ast.unparse(ast.parse(worked(name))).splitlines()}
    passed = set()
    for source in mutants(worked(name)):
        if mark(name, source).startswith("Right"):
            lines = {line.strip() for line in source.splitlines()}
            dropped = {f"without {line}" for line in original - lines}
            passed.add(" / ".join(sorted(lines - original - {"pass"} or dropped)))
    assert passed == set(EQUIVALENT.get(name, ()))


def test_a_key_must_use_every_pile(mark):
    source = worked("key").replace("tuple(sorted(piles))", "tuple(sorted(piles)[-3:])")
    assert "only the first can be won" in mark("key", source)
