"""The steps of a `Patience`'s walk-through: the deal, each rule, the end and a whole game."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache, partial
from itertools import chain, islice
from statistics import fmean

from cards.coach.solver import solve
from cards.core.errors import IllegalMove, describe_exception
from cards.core.game import replay
from cards.core.move import Action, Carry, Move
from cards.core.words import count, listing
from cards.lessons import goals
from cards.lessons.generated.examples import (
    Examples,
    Kind,
    allowed_by,
    cards_of,
    game_without,
    is_lone_goal,
    kind_of,
    main_rule,
)
from cards.lessons.generated.sample_play import Turn, play
from cards.lessons.generated.wording import (
    clue_for,
    destinations,
    group_name,
    group_names,
    marks_for,
)
from cards.lessons.steps import Exercise, Lesson, LessonStep, Page
from cards.more_games.patience.declarations import DeclaredRule
from cards.more_games.patience.definition import PileOfCards, PileSlot
from cards.more_games.patience.rules import MOVING, Patience, as_game, definition_of, piles_of
from cards.more_games.patience.text import how_to_win

# The whole game is never a deal that the examples use, since they show some of its hidden cards.
WHOLE_GAME_DEALS, EXAMPLE_DEALS = range(1, 11), range(101, 161)
# Limits on the sample games: their positions, and the pairs of piles in all of those.
EXAMPLE_POSITIONS, EXAMPLE_WORK = 600, 500_000
# Limits on the solver, for one deal and for all. A limit of time would vary by machine.
SOLVER_NODES, SOLVER_WORK = 1_000, 500_000
LAST_MOVES = 3  # that the reader makes to finish a game
EXERCISE_CHOICES = 30  # positions compared for each exercise
REFUSES = "The table refuses, and quotes the rule. Can you see why it says no?"


class GeneratedExercise(Exercise):
    """An exercise that no teacher has set, so a students' copy need not hide its answer."""


@lru_cache(maxsize=16)
def lesson_from_rules(game: type[Patience]) -> Lesson:
    """Return a game's walk-through. Its ids are made from the names of its rules."""
    try:
        return _lesson(game)
    except Exception as error:
        raise ValueError(
            f"in a sample game, {game.title} raises {describe_exception(error)}. "
            f"Try cards.check({game.__name__})"
        ) from error


def _lesson(game: type[Patience]) -> Lesson:
    played = chain.from_iterable(play(game.deal(number)) for number in EXAMPLE_DEALS)
    routes = sum(map(len, definition_of(game.deal()).routes.values()))
    positions = [*islice(played, min(EXAMPLE_POSITIONS, EXAMPLE_WORK // (routes + 1)))]
    wins = [*islice(_wins(game, _solver_nodes(positions)), 2)]
    whole_game = wins[0][0].state if wins else game.deal(WHOLE_GAME_DEALS[0])
    endings = wins[1:] if whole_game.visible().has_unknown else wins  # to give nothing away
    ending = endings[-1] if endings else []
    examples, opening = Examples([*positions, *(turn.state for turn in ending)]), positions[0]
    steps: list[LessonStep] = [_the_deal(opening), _the_table(opening), *_covered_card(examples)]
    for rule in _rules_as_written(opening):
        steps += [*_about_rule(rule, examples)] or [_without_example(rule, opening)]
    return (*steps, *_the_end(ending), _whole_game(whole_game, can_be_won=bool(wins)))


def _rules_as_written(state: Patience) -> list[DeclaredRule]:
    """The definition lists a rule called `deal` first, wherever its author put it."""
    bodies = (vars(base).items() for base in reversed(type(state).__mro__))
    names = [name for body in bodies for name, value in body if isinstance(value, DeclaredRule)]
    return sorted(definition_of(state).rules, key=lambda rule: names.index(rule.name))


def _solver_nodes(positions: Sequence[Patience]) -> int:
    """The time that the solver spends on a position grows with its piles and its moves."""
    state = positions[0]
    settling = 3 if definition_of(state).automatic else 1  # those rules are run after each move
    moves = fmean(len(state.legal_moves()) + 1 for state in positions)
    return int(SOLVER_WORK / (moves * len(piles_of(state)) * settling))


def _wins(game: type[Patience], nodes: int) -> Iterator[list[Turn]]:
    for opening in map(game.deal, WHOLE_GAME_DEALS):
        if nodes <= 0:
            return
        found = solve(opening, nodes=min(nodes, SOLVER_NODES))
        nodes -= found.nodes
        if found.moves:
            yield [*map(Turn, replay(opening, found.moves), found.moves)]


# The deal and the table


def _the_deal(opening: Patience) -> Page:
    deal = opening.rule("layout")
    assert deal
    text = f"{deal.text}\n\n*Your aim.* {_aim(opening)}"
    return Page(
        "The deal", text, opening, rule=deal.id, quote="ruling" if deal.ruling else "",
        bookmark=opening.name, id="the-deal",
    )  # fmt: skip


def _aim(state: Patience) -> str:
    won, definition = type(state).won, definition_of(state)
    if won is not Patience.won:
        return how_to_win(state)
    reached = {slot for rule in definition.rules for slot in definition.slots_of(rule.targets)}
    homes = [slot for slot in definition.slots if slot.is_goal and slot in reached]
    return f"Move every card to {group_names(homes)}." if homes else "Leave no card in play."


def _the_table(opening: Patience) -> Page:
    versions = []
    for name, at in definition_of(opening).groups.items():
        piles = piles_of(opening)[at]
        words = group_name(piles[0].slot)
        text, controls = _about_piles(opening, piles), _how_to_use(opening, piles[0].slot)
        *rings, last = [str(p.slot.place) for p in piles] if _surround(opening, piles) else [name]
        marks = (*rings, f"{last}: {words}")
        versions.append(Page(words[4:].capitalize(), text, opening, marks=marks, controls=controls))
    text = "The rules call each part of the table by its name. Here they are in turn."
    return Page("The table", text, opening, versions=tuple(versions), id="the-table")


def _surround(opening: Patience, piles: Sequence[PileOfCards]) -> bool:
    """Whether one ring round these piles would take in another."""
    xs, ys = [pile.x for pile in piles], [pile.y for pile in piles]
    others = (pile for pile in piles_of(opening) if pile.name != piles[0].name)
    return any(min(xs) <= p.x <= max(xs) and min(ys) <= p.y <= max(ys) for p in others)


def _about_piles(opening: Patience, piles: Sequence[PileOfCards]) -> str:
    definition, slot = definition_of(opening), piles[0].slot
    held = sum(map(len, piles))
    size = "one pile" if len(piles) == 1 else count(len(piles), "pile")
    start = f"with {count(held, 'card')}{' in all' * (len(piles) > 1)}" if held else "empty"
    parts = [f"*{group_name(slot).capitalize()}*: {size}, {start} at first."]
    if ends := [end for pile in piles for end in definition.routes.get(pile.slot, ())]:
        parts.append(f"Cards go from here to {destinations(ends, slot)}.")
    if any(slot in slots for slots in definition.matches.values()):
        parts.append("Look here for cards that go together.")
    is_tapped = any(slot in definition.slots_of(r.sources) for r, _ in definition.actions.values())
    if slot.is_goal and slot not in definition.in_play and not is_tapped:
        parts.append("Cards here are out of play.")
    return " ".join(parts)


def _how_to_use(opening: Patience, slot: PileSlot) -> str:
    definition = definition_of(opening)
    actions = definition.actions.values()
    parts = [
        f"To {rule.title.lower()} a pile here, press it." for rule, at in actions if at is slot
    ]
    if taps := [rule for rule, _ in actions if slot in definition.slots_of(rule.sources)]:
        parts.append(f"Press it to {listing((rule.title.lower() for rule in taps), 'or')}.")
    return " ".join(parts)


def _covered_card(examples: Examples) -> Iterator[Page]:
    """A page about a card that shows but cannot move, if the game has such cards."""
    for state in examples.positions[:50]:
        definition = definition_of(state)
        for pile in (pile for pile in piles_of(state) if pile.slot in definition.in_play):
            depth = 2 if pile.slot.group.fan and not state.is_covered(pile) else 1
            if len(pile.face_up) < depth or _can_lift(state, pile, depth):
                continue
            card, place = pile[-depth], pile.slot.place
            target = next(iter(definition.routes.get(pile.slot, ())), pile.slot)
            text = f"Only a card with nothing on it can be played. So {card.label} has to wait."
            if any(rule.many or rule.buried for rule in definition.rules):
                text = f"A covered card moves only if a rule says so. {card.label} has to wait."
            yield Page(
                "Covered cards", text, state, rule=MOVING, marks=(f"{card} in {place}",),
                refused=str(Carry(place, target.place, depth)), id="covered-cards",
            )  # fmt: skip
            return


def _can_lift(state: Patience, pile: PileOfCards, depth: int) -> bool:
    with suppress(IllegalMove):
        return bool(state.lift(pile.slot.place, depth))
    return False


# The rules


def _about_rule(rule: DeclaredRule, examples: Examples) -> Iterator[LessonStep]:
    match rule.kind:
        case "carry" | "match":
            return _about_move(rule, examples)
        case "action":
            return _about_action(rule, examples)
        case "automatic":
            return _about_automatic(rule, examples)
        case "set_up":
            return _about_set_up(rule, type(examples.positions[0]))
    opening = examples.positions[0]
    piles = dict.fromkeys(slot.group.name for slot in definition_of(opening).slots_of(rule.sources))
    return iter([replace(_first_page(rule, opening, ""), marks=tuple(piles))])


def _first_page(rule: DeclaredRule, state: Patience, example: str, shows: object = "") -> Page:
    """The page that states a rule, and any ruling on it."""
    worded = state.rule(rule.name)
    return Page(
        rule.title, f"{rule.text}\n\n{example}".strip(), state, rule=rule.name, shows=str(shows),
        quote="ruling" if worded and worded.ruling else "", id=rule.name,
    )  # fmt: skip


def _without_example(rule: DeclaredRule, opening: Patience) -> Page:
    return _first_page(rule, opening, "This did not come up in the games played for this lesson.")


def _about_move(rule: DeclaredRule, examples: Examples) -> Iterator[LessonStep]:
    """The rule's usual kind of move is the first that it sometimes allows and sometimes refuses."""
    allowed = {k: turn for k in Kind for turn in islice(_foreseen(examples.allowed(rule, k)), 1)}
    if not allowed:
        return
    refusals = ((kind, examples.refused(rule, kind, turn)) for kind, turn in allowed.items())
    usual, refused = next((pair for pair in refusals if pair[1]), (next(iter(allowed)), None))
    shown = [turn for kind, turn in allowed.items() if kind == usual or _adds_to(rule, turn)]
    examples.used.update(turn.state for turn in shown)
    shown.sort(key=lambda turn: not _starts_a_foundation(*turn))
    yield _first_page(rule, shown[0].state, f"For example, {_caption(shown[0])}", shown[0].move)
    for turn in shown[1:]:
        kind = kind_of(*turn)
        yield Page(
            f"{rule.title}: {kind.value}", f"By the same rule, {_caption(turn)}", turn.state,
            rule=rule.name, shows=str(turn.move), quote="rule",
            id=f"{rule.name}-{kind.name.lower()}",
        )  # fmt: skip
    if refused:
        yield _refusal(rule, refused, "not this", "refused")
    if Kind.SPACE not in allowed and (refused := examples.refused(rule, Kind.SPACE)):
        yield _refusal(rule, refused, "not into a space", "refused-space")
    turns = (turn for turn in examples.allowed(rule, usual) if turn.state not in examples.used)
    examples.used.add(state := _for_exercise(_foreseen(turns), allowed[usual].state))
    moves = [m for m in allowed_by(rule, state) if usual in (Kind.PLAIN, kind_of(state, m))]
    yield _exercise(rule, state, moves, f"{rule.text}\n\n{_task(rule, state, moves, usual)}")


def _foreseen(turns: Iterable[Turn]) -> Iterator[Turn]:
    """Only the moves that a player could know to be legal."""
    return (turn for turn in turns if any(turn.state.foresee([turn.move])))


def _adds_to(rule: DeclaredRule, turn: Turn) -> bool:
    """Whether a further kind of move is this rule's to show, and not another's."""
    if kind_of(*turn) == Kind.BURIED:
        return bool(rule.many or rule.buried)
    return main_rule(*turn) is rule and not rule.buried


def _starts_a_foundation(state: Patience, move: Move) -> bool:
    is_space = kind_of(state, move) == Kind.SPACE
    return is_space and isinstance(move, Carry) and state.at(move.target).slot.is_goal


def _caption(turn: Turn) -> str:
    """What a move does, in words that name no hidden card."""
    return next(turn.state.foresee([turn.move]))[0].caption


def _refusal(rule: DeclaredRule, turn: Turn, title: str, suffix: str) -> Page:
    state, move = turn
    cards = cards_of(state, move)
    if not isinstance(move, Carry):
        what = f"{listing(cards)} together"
    else:
        card, target = cards[0].label, state.at(move.target)
        card = f"the buried {card}" if kind_of(*turn) == Kind.BURIED else card
        is_onto = len(cards) == 2 and not is_lone_goal(target.slot)
        what = (
            f"{card} on {cards[1].label}" if is_onto else f"moving {card} to {target.slot.phrase}"
        )
    return Page(
        f"{rule.title}: {title}",
        f"What about {what}? {REFUSES}",
        state, rule=rule.name, refused=str(move), marks=marks_for(state, move),
        id=f"{rule.name}-{suffix}",
    )  # fmt: skip


def _for_exercise(turns: Iterable[Turn], shown: Patience) -> Patience:
    """A position from another deal than the example's, if there is one, with few moves."""
    states = (turn.state for turn in turns if turn.state.number != shown.number)
    choices = islice(states, EXERCISE_CHOICES)
    return min(choices, key=lambda state: abs(len(state.legal_moves()) - 3), default=shown)


def _task(rule: DeclaredRule, state: Patience, moves: Sequence[Move], kind: Kind) -> str:
    carries = [move for move in moves if isinstance(move, Carry)]
    if not carries:
        size = ("two", "three", "four")[rule.size - 2]
        return f"Find {size} cards that go together by this rule, and choose them."
    sources = [state.at(move.source).slot for move in carries]
    only_source = sources[0] if len({slot.group for slot in sources}) == 1 else None
    targets = destinations((state.at(move.target).slot for move in carries), only_source)
    card = "a buried card" if kind == Kind.BURIED else "a card"
    where = f"a space in {group_names(state.at(move.target).slot for move in carries)}"
    where = where if kind == Kind.SPACE else targets
    return f"Find {card} in {group_names(sources)} that can go to {where}, and move it there."


def _exercise(
    rule: DeclaredRule, state: Patience, moves: Sequence[Move], prompt: str, controls: str = ""
) -> Exercise:
    """An exercise that any of `moves` solves."""
    results = frozenset(map(state.step, moves)) - {state}
    goal = goals.Goal(f"you use the rule “{rule.title}”", results.__contains__)
    return GeneratedExercise(
        state, prompt, goal, title=f"Your turn: {rule.title.lower()}", rule=rule.name, within=1,
        clue=clue_for(state, moves[0]), controls=controls, id=f"try-{rule.name}",
    )  # fmt: skip


def _about_action(rule: DeclaredRule, examples: Examples) -> Iterator[LessonStep]:
    # Players deal when they have little else to do, so those positions come first.
    turns = sorted(examples.allowed(rule), key=lambda turn: len(turn.state.legal_moves()))
    if not turns:
        return
    state, action = turns[0]
    definition = definition_of(state)
    slots = definition.slots_of(rule.sources)
    press = f"press {group_name(slots[0]) if slots else f'the {rule.title} button'}"
    if rule.targets:
        press = f"press {destinations(definition.slots_of(rule.targets))}"
    controls = f"To {rule.title.lower()}, {press}."
    yield replace(_first_page(rule, state, "", action), controls=controls)
    if refused := examples.refused(rule, Kind.PLAIN):
        chosen = definition.actions[str(refused.move)].slot
        marked = [chosen] if chosen else slots[:1]
        yield Page(
            f"{rule.title}: not now",
            f"What if you try it here? {REFUSES}",
            refused.state, rule=rule.name, refused=str(refused.move),
            marks=tuple(str(slot.place) for slot in marked), id=f"{rule.name}-refused",
        )  # fmt: skip
    state = _for_exercise(turns, state)
    yield _exercise(rule, state, allowed_by(rule, state), f"{rule.text}\n\nDo that now.", controls)


def _about_automatic(rule: DeclaredRule, examples: Examples) -> Iterator[LessonStep]:
    found = examples.setting_off(rule)
    for state, moves in islice(found, 1):
        example = "The table does this for you. Make the marked move, and watch what follows."
        yield _first_page(rule, state, example, moves[0])
    for state, moves in found:
        if len(moves) < len(state.legal_moves()):  # or there would be nothing to find
            prompt = f"{rule.text}\n\nFind a move after which the table does this for you."
            yield _exercise(rule, state, moves, prompt)
            return


def _about_set_up(rule: DeclaredRule, game: type[Patience]) -> Iterator[LessonStep]:
    for number in EXAMPLE_DEALS:
        before = as_game(game, game_without(game, rule.name).deal(number))
        if piles_of(before) != piles_of(after := game.deal(number)):
            version = partial(Page, closed="The game has not begun yet: press Next.")
            versions = (
                version("As dealt", "This is how the cards fell.", before),
                version("Afterwards", "This is the table on which play begins.", after),
            )
            page = _first_page(rule, after, "The table does this for you, once, after the deal.")
            yield replace(page, versions=versions)
            return


# Winning


def _the_end(win: Sequence[Turn]) -> Iterator[Exercise]:
    """An exercise on the last moves of a win, of which a player can foresee all."""
    for state, _ in win[-LAST_MOVES:]:
        moves = [turn.move for turn in win[[turn.state for turn in win].index(state) :]]
        is_foreseen = len([*state.foresee(moves)]) == len(moves)
        if is_foreseen and not any(isinstance(move, Action) for move in moves[:-1]):
            yield GeneratedExercise(
                state, f"{_aim(state)} This game is nearly won, so finish it.",
                title="Your turn: win", rule="end", solution=" ".join(map(str, moves)),
                id="try-the-end",
            )  # fmt: skip
            return


def _whole_game(opening: Patience, can_be_won: bool) -> Page:
    deal = f"This is deal {opening.number}{', and it can be won' * can_be_won}."
    text = (
        f"You know every rule. {deal} The game is lost when no move is left, but at a live table "
        "you can undo as often as you like, and ask for a hint."
    )
    return Page("A whole game", text, opening, rule="end", free=True, id="a-whole-game")
