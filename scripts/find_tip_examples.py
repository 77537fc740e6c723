"""Choose each tip's example again, and store it in seeds/tips. Titles and texts are kept.

Run it as `python -m scripts.find_tip_examples [GAME ...]`.
"""

from __future__ import annotations

import json
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress

import cards
from cards.coach.tips import FOLDER, Tip, following, tips_of
from cards.core.game import after
from cards.core.move import Carry, Move
from cards.core.state import State
from scripts.tip_examples import cisco, crescent, criss_cross

CLAIMS = {"cisco": cisco, "crescent": crescent, "criss-cross": criss_cross}
HEADER = """\
# A table's name is the tip's id, which must never change: readers' progress is stored under it.
# Edit `title` and `text` freely. The rest is written by scripts/find_tip_examples.py.
"""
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
        while not state.place_to_name() and (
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
        if state.place_to_name():
            return


def clutter(seen: State) -> int:
    """How much a reader has to take in: the cards that show, and the moves on offer."""
    showing = sum(bool(card.rank) for card in seen.all_cards())
    gone = sum(bool(card.rank) for card in seen.cards_out())
    return showing - gone + 2 * len(seen.legal_moves())


def with_best_examples(game: str) -> dict[str, Tip]:
    """Give each tip the least cluttered position and shortest lines for which its claim holds."""
    tips = tips_of(game)
    best, found = dict.fromkeys(tips, float("inf")), {}
    for played in won_games(game):
        for at, state in enumerate(played.states[:-1]):
            seen = state.visible()
            if (busy := clutter(seen)) >= max(best.values()):
                continue
            for good, bad in contrasts(seen, played.history[at : at + LONGEST_LINE]):
                for key, tip in tips.items():
                    claim = getattr(CLAIMS[game], key)
                    if busy + len(good) < best[key] and (text := claim(seen, good, bad)):
                        best[key] = busy + len(good)
                        lines = (" ".join(map(str, ms)) for ms in (played.history[:at], good, bad))
                        found[key] = Tip(tip.title, tip.text, played.opening.number, *lines, *text)
    if missing := tips.keys() - found.keys():
        raise LookupError(f"no position of {game} shows {sorted(missing)}")
    return {key: found[key] for key in tips}


def to_toml(tips: dict[str, Tip]) -> str:
    text = HEADER
    for key, tip in tips.items():
        text += f"\n[{key}]\n"
        for name, value in tip._asdict().items():
            text += f"{name} = {json.dumps(value, ensure_ascii=False)}\n"  # it is valid TOML too
    return text


if __name__ == "__main__":
    for name in sys.argv[1:] or CLAIMS:
        (FOLDER / f"{name}.toml").write_text(to_toml(with_best_examples(name)), encoding="utf-8")
