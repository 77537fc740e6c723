"""Run the judge on every hint of whole games, and on every early wrong move of every exercise.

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
from tests.judge.sweeps import CheckedSentence, hints_of, tries_at

PARTS = ["hints", "lessons", "puzzles"]


class Job(NamedTuple):
    game: str
    part: str
    number: int  # of a deal, a step or a puzzle
    positions: int

    def run(self) -> list[CheckedSentence]:
        """Each result's `where` is the Python that gives its sentence again."""
        if self.part == "hints":
            results = hints_of(cards.Game(cards.deal(self.game, self.number)))
            return [h._replace(where=f"hint(Game.from_code({h.where!r}))") for h in results]
        source = lesson if self.part == "lessons" else cards.puzzles
        results = tries_at(source(self.game)[self.number], self.positions)
        exercise = f"{source.__name__}({self.game!r})[{self.number}]"
        return [h._replace(where=f"{exercise}.diagnose({h.where!r})") for h in results]


def numbers(game: str, part: str, deals: int) -> Iterable[int]:
    if part == "hints":
        return range(FIRST, FIRST + deals)
    if part == "puzzles":
        return range(len(cards.puzzles(game)))
    return [at for at, step in enumerate(lesson(game)) if isinstance(step, cards.Exercise)]


def share(some: int, of: int) -> str:
    return f"{some:,} ({some / max(of, 1):.1%})"


def report(game: str, call: str, results: list[CheckedSentence]) -> None:
    said = [checked for checked in results if checked.sentence]
    findings = [checked.finding for checked in said]
    false = [checked for checked in results if checked.fault]
    what = "hints" if call == "hint" else f"mistakes in {len(results):,} tries"
    print(f"{game}: {len(said):,} {what}; {len(false)} false")
    print(f"  a specific cause: {share(sum(r.is_specific for r in findings), len(said))}")
    if call == "diagnose":
        named = sum(r.kind == "names_an_obstacle" for r in findings)
        print(f"  of which an obstacle: {share(named, len(said))}")
    slowest = max(results, key=lambda checked: checked.seconds)
    print(f"  longest {call}: {1000 * slowest.seconds:.0f} ms of CPU, {slowest.where}")
    for kinds in ([r.kind for r in findings], [r.verdict for r in findings if r.verdict]):
        for kind, count in Counter(kinds).most_common():
            print(f"  {count:7,} {kind.replace('_', ' ')}")
        print(end="\n" if kinds else "")
    notes = defaultdict[str, list[CheckedSentence]](list)
    for checked in results:
        for claim in checked.finding.unconfirmed:
            notes[f"too large to confirm {claim}"].append(checked)
        for doubt in checked.finding.doubts:
            notes[f"true, but {doubt}"].append(checked)
    for note, cases in sorted(notes.items()):
        print(f"  {len(cases):7,} {note}, as in\n          {cases[0]}")
    for checked in false:
        print(f"  FALSE {checked}")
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
                if results := [checked for some in pool.map(Job.run, jobs) for checked in some]:
                    report(game, call, results)
                    is_false |= any(checked.fault for checked in results)
    return int(is_false)


if __name__ == "__main__":
    sys.exit(main())
