"""What hints know of Criss Cross."""

from __future__ import annotations

from collections.abc import Sequence

from cards.core.card import Pile
from cards.core.move import Carry, Discard, Move, Reveal
from cards.core.words import count, listing
from cards.games.criss_cross.model import CrissCrossModel, Node
from cards.games.criss_cross.rules import CLOSE, REFILL, CrissCross
from cards.search.advice import Advice, Line
from cards.search.detours import replay
from cards.search.model import ADVANCE
from cards.search.reasons import when
from cards.search.sampling import GUESSES, glance, safest

KEEP = 15  # cards to leave in the stock early on, so that the last round can open nearly full


class CrissCrossAdvice(Advice):
    grading = 2, 7, 3

    def next_stage(self, seen: CrissCross) -> Line:
        return (REFILL,) if REFILL in seen.legal_moves() else ()

    def best_ending(self, seen: CrissCross, nodes: Sequence[Node]) -> int:
        """Games are lost in the last round, most often when it opens with few cards."""
        kept = [len(seen.stock) - node[0].count(0) for node in nodes]  # in the stock, if above 0
        is_early, nearest = min(kept) > 3, min(kept, key=lambda size: abs(size - KEEP))
        able = [at for at, size in enumerate(kept) if (size == nearest if is_early else size <= 5)]
        stocks = [bytes(card.rank for card in seen.sample(n).stock) for n in range(GUESSES)]
        model, known = CrissCrossModel(seen, 0), dict[Node, bool | None]()

        def trial(candidate: int, guess: int) -> tuple[float, int]:
            at, spent = able[candidate], 0
            node = model.play((nodes[at][0], stocks[guess], 2, True), ADVANCE)
            if is_early:  # it is enough that the next round opens with a pair
                return not model.choices(node), 1
            if node not in known:
                known[node], spent = glance(model, node)
            doubt = 0.05 if kept[at] > 0 else 0.5  # with a refill to come, it is seldom lost
            return doubt if known[node] is None else not known[node], spent

        # A trial sees the cards that stay in the stock, which flatters it.
        return able[safest([0.01 * max(kept[at] - 1, 0) for at in able], trial)]

    def last_move(self, seen: CrissCross) -> Line:
        """Every move of this game lasts, and the table waits for one."""
        return tuple(seen.legal_moves()[-1:])

    def shows_cards(self, before: CrissCross, move: Move, after: CrissCross) -> bool:
        return move == REFILL or isinstance(move, Reveal)

    def explain(self, seen: CrissCross, line: Sequence[Move]) -> str:
        move, after = line[0], seen.step(line[0])
        if move == REFILL:
            return (
                f"starts a new round with {count(len(seen.stock) - len(after.stock), 'new card')}"
            )
        if isinstance(move, Discard):
            clause = f"discards {listing(seen.grid[cell] for cell in move.cells)}"
            total = sum(len(then.cells) for then in line if isinstance(then, Discard))
            if total > len(move.cells):
                clause += f", on a line that clears {total} cards this round"
            return clause
        if isinstance(move, Carry):
            clause = (
                f"slides the {seen.grid[str(move.source)].label} into row {str(move.target)[1]}"
            )
        else:
            clause = "closes up the rows" if move == CLOSE else "opens phase 2"
        for ahead, then in enumerate(line):
            if isinstance(then, Discard):
                grid = replay(seen, line[:ahead])[-1].grid
                pair = listing(grid[cell] for cell in then.cells)
                return f"{clause}, and {pair} can go {when(ahead)}"
        return f"{clause}, on the way to a new round" if REFILL in line else clause

    def suggest(self, seen: CrissCross, line: Sequence[Move]) -> str:
        move, reason = line[0], self.explain(seen, line)
        if move == REFILL:
            return "Refill the grid, since this round has no pair left."
        if isinstance(move, Discard):
            why = "" if "on a line" in reason else ", the last pair that this line takes"
            return f"{reason.replace('discards', 'Discard')}{why}."
        verb = "Close up" if move == CLOSE else "Transpose"
        done, _, why = reason.partition(", ")
        command = done.replace("slides the", "Slide") if isinstance(move, Carry) else verb
        return f"{command}, {why or 'though no pair is seen to come of it'}."

    def what_went_wrong(
        self, before: CrissCross, move: Move, good: Sequence[Move]
    ) -> tuple[str, Pile]:
        mine, better = (before.report(each).moved for each in (move, good[0]))
        if isinstance(move, Discard):
            return f"{listing(mine)} were the wrong pair to take just then.", ()
        missed = "be discarded" if isinstance(good[0], Discard) else "slide"
        if move == CLOSE:
            return f"The rows were closed up while {listing(better)} could still {missed}.", better
        if not isinstance(move, Carry):
            return super().what_went_wrong(before, move, good)
        slid = f"{mine[0].label} slid to {move.target}"
        if isinstance(good[0], Discard):
            return (
                f"{slid}, which ended the chance to discard {listing(better)} first.",
                mine + better,
            )
        return f"{slid}, so its own row shifts instead of row {str(move.target)[1]}.", mine


ADVICE = CrissCrossAdvice()
