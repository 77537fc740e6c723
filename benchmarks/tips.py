"""Survey the player who follows each game's tips, with all, none, and all but each one.

It also chooses the example on each tip's page. With --examples it does only that.
"""

from __future__ import annotations

import json
from collections.abc import Iterator, Sequence
from contextlib import suppress

from searching import FIRST, MAIN_GAMES, arguments, command

import cards
from cards.coach.results import to_record
from cards.coach.tips import FOLDER, following, measured, strategy_of
from cards.core.move import Carry, Move
from cards.core.replay import after
from cards.core.state import State

DEALS = range(1, 201)  # in which to look for examples
LONGEST_LINE, LONGEST_GAME = 10, 400


def won_games(game: str) -> Iterator[cards.Game]:
    """Examples come from these, so that a good line is the tips' own, and is known to win."""
    player = following(game)
    for number in DEALS:
        played = cards.Game(cards.deal(game, number))
        while len(played.history) < LONGEST_GAME and (move := player(played.state)):
            played.step(move)
        if played.status == "won":
            yield played


def plain_lines(seen: State) -> Iterator[list[Move]]:
    """Each legal move: alone, and then followed by discards, deals and the like to the end."""
    for move in seen.legal_moves():
        line, state = [move], seen.step(move)
        yield [move]
        while not state.unnamed() and (
            plain := [m for m in state.legal_moves() if not isinstance(m, Carry)]
        ):
            line.append(plain[0])
            state = state.step(plain[0])
        if len(line) > 1 and state.status == "lost":
            yield line


def contrasts(seen: State, played: Sequence[Move]) -> Iterator[tuple[list[Move], list[Move]]]:
    """Each start of what was played, beside another line, or itself with a move left out."""
    others, state = list(plain_lines(seen)), seen
    for size, move in enumerate(played, 1):
        good, state = list(played[:size]), state.step(move)
        yield from ((good, bad) for bad in others if bad[0] != good[0])
        for at in range(min(size - 1, 2)):
            with suppress(cards.IllegalMove):
                after(seen, bad := good[:at] + good[at + 1 :])
                yield good, bad
        if state.unnamed():
            return


def clutter(seen: State) -> int:
    """How much a reader has to take in: the cards that show, and the moves on offer."""
    showing = sum(bool(card.rank) for card in seen.all_cards())
    gone = sum(bool(card.rank) for card in seen.cards_out())
    return showing - gone + 2 * len(seen.legal_moves())


def examples(game: str) -> dict[str, dict[str, object]]:
    """For each tip, the least cluttered position and shortest lines of which its claim holds."""
    tips = strategy_of(game)[1].tips
    best, found = dict.fromkeys(tips, float("inf")), {}
    for played in won_games(game):
        for at, state in enumerate(played.states[:-1]):
            seen = state.visible()
            if (busy := clutter(seen)) >= max(best.values()):
                continue
            for good, bad in contrasts(seen, played.history[at : at + LONGEST_LINE]):
                for key, tip in tips.items():
                    if busy + len(good) < best[key] and tip.claim(seen, good, bad):
                        lines = {"moves": played.history[:at], "good": good, "bad": bad}
                        best[key] = busy + len(good)
                        found[key] = {"deal": played.opening.number} | {
                            name: " ".join(map(str, line)) for name, line in lines.items()
                        }
    if missing := tips.keys() - found.keys():
        raise LookupError(f"no position of {game} shows {sorted(missing)}")
    return {key: found[key] for key in tips}


def surveys(game: str, deals: int, jobs: int) -> dict[str, object]:
    tips, records = strategy_of(game)[1].tips, {}
    for name, left_out in {"all": (), "none": tips, **{tip: tip for tip in tips}}.items():
        player, numbers = following(game, left_out), range(FIRST, FIRST + deals)
        result = cards.survey(game, player, numbers, progress=False, jobs=jobs)
        records[name] = to_record(result, command())
        print(result, flush=True)
    return records


def main() -> None:
    parser = arguments(__doc__, 500, MAIN_GAMES)
    parser.add_argument("--jobs", type=int, default=-1)
    parser.add_argument("--examples", action="store_true", help="keep the stored surveys")
    args = parser.parse_args()
    FOLDER.mkdir(exist_ok=True)
    for game in args.games:
        chosen = examples(game)
        records = (
            measured(game)["surveys"] if args.examples else surveys(game, args.deals, args.jobs)
        )
        text = json.dumps({"surveys": records, "examples": chosen}, indent=1)
        (FOLDER / f"{game}.json").write_text(text + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
