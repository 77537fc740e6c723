"""Survey the player who follows each game's tips, with all, none, and all but each one."""

from __future__ import annotations

import json

from searching import FIRST, MAIN_GAMES, arguments, command

import cards
from cards.core.registry import part_of
from cards.lessons.puzzles import pack
from cards.search.odds import to_record
from cards.search.tips import FOLDER, following


def example(game: str, tip: str) -> tuple[int, str]:
    """A deal and a path to a position in which this tip changes the move."""
    with_it, without = following(game), following(game, tip)
    for number in range(1, 200):
        played = cards.Game(cards.deal(game, number))
        while len(played.history) < 150 and (move := with_it(played.state)):
            if len(played.history) > 3 and without(played.state) not in (move, None):
                return number, pack(played.states, played.history)
            played.step(move)
    raise LookupError(f"the tip {tip!r} never changes a move")


def main() -> None:
    parser = arguments(__doc__, 500, MAIN_GAMES)
    parser.add_argument("--jobs", type=int, default=-1)
    args = parser.parse_args()
    FOLDER.mkdir(exist_ok=True)
    for game in args.games:
        tips, surveys = part_of(game, "strategy", "tips")[1].TIPS, {}
        examples = {tip: example(game, tip) for tip in tips}
        for name, left_out in {"all": (), "none": tips, **{tip: tip for tip in tips}}.items():
            player, deals = following(game, left_out), range(FIRST, FIRST + args.deals)
            result = cards.survey(game, player, deals, progress=False, jobs=args.jobs)
            surveys[name] = to_record(result, command())
            print(result, flush=True)
        text = json.dumps({"surveys": surveys, "examples": examples}, indent=1)
        (FOLDER / f"{game}.json").write_text(text + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
