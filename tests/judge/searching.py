"""Trying every legal move, breadth first."""

from typing import NamedTuple

NEVER = float("inf")


class Distance(NamedTuple):
    """The fewest moves to a goal lie between these. They differ if the search was cut short."""

    least: float
    most: float = NEVER


class Search:
    """Keeps the moves of each position, since the tries at one exercise meet the same ones."""

    def __init__(self, goal, barred="", positions=20_000, stays=lambda state: True):
        """`stays` must be true of every position on a way."""
        self.stays = stays
        self.goal, self.barred, self.positions = goal, barred, positions
        self._states, self._numbers, self._next, self._met, self._known = [], {}, {}, [], {}

    def distance(self, state, depth=NEVER, positions=None):
        """Look up to `depth` moves ahead."""
        if len(self._states) > 5 * self.positions:  # or a long exercise would fill the memory
            self.__init__(self.goal, self.barred, self.positions, self.stays)
        asked = self._number(state), depth, positions or self.positions
        if asked not in self._known:
            self._known[asked] = self._search(*asked)
        return self._known[asked]

    def _search(self, start, depth, positions):
        if self._met[start]:
            return Distance(0, 0)
        level, reached, moves = [start], {start}, 1
        while level and moves <= depth:
            following = []
            for at in level:
                for then in self._following(at):
                    if self._met[then]:
                        return Distance(moves, moves)
                    if then not in reached:
                        reached.add(then)
                        following.append(then)
                if len(reached) > positions:
                    return Distance(moves)
            level, moves = following, moves + 1
        return Distance(moves if level else NEVER)

    def _following(self, at):
        if at not in self._next:
            state = self._states[at]
            allowed = (move for move in state.legal_moves() if str(move) != self.barred)
            self._next[at] = [*map(self._number, filter(self.stays, map(state.step, allowed)))]
        return self._next[at]

    def _number(self, state):
        at = self._numbers.setdefault(state, len(self._states))
        if at == len(self._states):
            self._states.append(state)
            self._met.append(bool(self.goal(state)))
        return at
