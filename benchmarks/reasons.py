"""Put every hint of whole games, and every early wrong move of every exercise, before the judge.

Run it as `python -m benchmarks.reasons`. The exit status is 1 if any claim is false.
"""

from __future__ import annotations

import sys
from collections import Counter, defaultdict
from collections.abc import Iterable
from concurrent.futures import ProcessPoolExecutor
from typing import NamedTuple

import cards
from benchmarks.searching import FIRST, MAIN_GAMES, arguments, machine
from cards.lessons.games import lesson
from tests.judge.sweeps import Hearing, hints_of, tries_at

PARTS = ["hints", "lessons", "puzzles"]


class Job(NamedTuple):
    game: str
    part: str
    number: int  # of a deal, a step or a puzzle
    positions: int

    def run(self) -> list[Hearing]:
        """Each hearing's `where` is the Python that gives its sentence again."""
        if self.part == "hints":
            heard = hints_of(cards.Game(cards.deal(self.game, self.number)))
            return [h._replace(where=f"hint(Game.from_code({h.where!r}))") for h in heard]
        source = lesson if self.part == "lessons" else cards.puzzles
        heard = tries_at(source(self.game)[self.number], self.positions)
        exercise = f"{source.__name__}({self.game!r})[{self.number}]"
        return [h._replace(where=f"{exercise}.diagnose({h.where!r})") for h in heard]


def numbers(game: str, part: str, deals: int) -> Iterable[int]:
    if part == "hints":
        return range(FIRST, FIRST + deals)
    if part == "puzzles":
        return range(len(cards.puzzles(game)))
    return [at for at, step in enumerate(lesson(game)) if isinstance(step, cards.Exercise)]


def share(some: int, of: int) -> str:
    return f"{some:,} ({some / max(of, 1):.1%})"


def report(game: str, call: str, heard: list[Hearing]) -> None:
    said = [hearing for hearing in heard if hearing.sentence]
    rulings = [hearing.ruling for hearing in said]
    false = [hearing for hearing in heard if hearing.fault]
    what = "hints" if call == "hint" else f"mistakes in {len(heard):,} tries"
    print(f"{game}: {len(said):,} {what}; {len(false)} false")
    print(f"  a specific cause: {share(sum(r.is_specific for r in rulings), len(said))}")
    if call == "diagnose":
        spent = sum(r.kind == "spent_a_move" and not (r.unconfirmed or r.doubts) for r in rulings)
        print(f"  proved to be only a spent move: {share(spent, len(said))}")
    slowest = max(heard, key=lambda hearing: hearing.seconds)
    print(f"  longest {call}: {1000 * slowest.seconds:.0f} ms of CPU, {slowest.where}")
    for kinds in ([r.kind for r in rulings], [r.verdict for r in rulings if r.verdict]):
        for kind, count in Counter(kinds).most_common():
            print(f"  {count:7,} {kind.replace('_', ' ')}")
        print(end="\n" if kinds else "")
    notes = defaultdict[str, list[Hearing]](list)
    for hearing in heard:
        for claim in hearing.ruling.unconfirmed:
            notes[f"too large to confirm {claim}"].append(hearing)
        for doubt in hearing.ruling.doubts:
            notes[f"true, but {doubt}"].append(hearing)
    for note, cases in sorted(notes.items()):
        print(f"  {len(cases):7,} {note}, as in\n          {cases[0]}")
    for hearing in false:
        print(f"  FALSE {hearing}")
    sys.stdout.flush()


def main() -> int:
    parser = arguments(__doc__, 50, MAIN_GAMES)
    parser.add_argument("--part", choices=PARTS, action="append", help="only this; may be repeated")
    parser.add_argument("--stride", type=int, default=1, help="take every so many puzzles")
    parser.add_argument(
        "--positions", type=int, default=20_000, help="for each search by the judge"
    )
    parser.add_argument("--jobs", type=int, default=1, help="how many processes")
    args = parser.parse_args()
    if min(args.stride, args.positions, args.jobs) < 1:
        parser.error("--stride, --positions and --jobs count from 1")
    print(machine(), flush=True)
    is_false = False
    with ProcessPoolExecutor(args.jobs) as pool:
        for game in args.games:
            for call, parts in (("hint", PARTS[:1]), ("diagnose", PARTS[1:])):
                jobs = [
                    Job(game, part, number, args.positions)
                    for part in parts
                    if part in (args.part or PARTS)
                    for number in numbers(game, part, args.deals)
                    if part != "puzzles" or number % args.stride == 0
                ]
                if heard := [hearing for some in pool.map(Job.run, jobs) for hearing in some]:
                    report(game, call, heard)
                    is_false |= any(hearing.fault for hearing in heard)
    return int(is_false)


if __name__ == "__main__":
    sys.exit(main())
