"""Copying the real table of any Patience, and testing its rules against a real game."""

import random

import pytest

import cards
from cards.more_games.patience.rules import counts_of, piles_of
from tests.cited_games import Lucie
from tests.more_games.test_examples import GAMES
from tests.own_games import Pyramid
from tests.support import control, enter


def copied(real):
    """Type a fresh deal's face-up cards, with no other help to the table."""
    entry = cards.enter(type(real))
    piles = (pile for pile in piles_of(real.visible()) if str(pile.slot.place) in entry.draft.down)
    due = (pile for pile in piles if not entry.draft.cards[str(pile.slot.place)])
    enter(entry, "Or type", " ".join(card for pile in due for card in pile if card.rank))
    return entry


@pytest.mark.parametrize("game", [*GAMES.values(), Pyramid], ids=lambda game: game.__name__)
def test_a_fresh_deal_is_copied_and_its_game_followed(game):
    real, rng, moves = game.deal(3), random.Random(1), []
    entry = copied(real)
    assert "That adds up" in entry.note.text
    seen = entry.draft.finish()
    assert seen == real.visible()
    for _ in range(6):
        if not real.legal_moves():
            break
        moves.append(move := rng.choice(real.legal_moves()))
        real, seen = real.step(move), seen.step(move)
        while seen.place_to_name():
            pile = next(pile for pile in piles_of(seen) if "??" in pile.face_up)
            moves.append(f"={real.at(pile.slot.place)[pile.index('??', pile.down)]}")
            seen = seen.step(moves[-1])
    assert entry.follow(" ".join(map(str, moves))).startswith("The rules agree.")
    assert piles_of(entry.table.game.state.visible()) == piles_of(real.visible())


def test_a_game_under_way_needs_only_the_top_card_of_a_foundation():
    real = Lucie.deal(1)
    for move in cards.solve(real, nodes=20_000).moves:
        if len(real.cards_out()) < 9:
            real = real.step(move)
    entry = cards.enter(Lucie)
    control(entry, "Redeals").value = counts_of(real)["redeals"]
    for pile in filter(None, piles_of(real)):
        entry.draft.choose(str(pile.slot.place))
        entry.draft.add(pile[-1:] if pile.slot.is_goal else pile)
    assert len(real.cards_out()) == 9 and piles_of(entry.draft.finish()) == piles_of(real)


def test_an_unfinished_or_impossible_copy_says_why():
    entry = cards.enter(Lucie)
    enter(entry, "Or type", "AS 2S 3S")
    assert entry.follow("AS up") == "Not yet. Still missing: 49 cards."
    entry.choose("foundation1")
    enter(entry, "Or type", "4S")
    assert "must lie under 4♠" in entry.note.text


def test_the_first_refused_move_is_shown_with_its_rule_and_ruling():
    version = cards.book.ruling_pages(Lucie)[0].versions[0]
    real = Lucie.deal(version.state.number)
    (first,) = (m for m in real.legal_moves() if real.step(m) == version.state)
    entry = copied(real)
    control(entry, "Play").click()
    for _ in range(2):  # the same text again starts from the copied table again
        enter(entry, "All the moves", f"{first} {version.refused} redeal")
        said = entry.table.board.note.text
        assert said.startswith(f"Move 2 ({version.refused}) is refused by the rule “Spaces”.")
        assert said.endswith("Our ruling: It stays empty. Its other reading allows this move.")
        assert list(entry.table.game.history) == [first]
    assert control(entry, "All the moves").value.endswith("redeal")
    assert entry.follow(f"{first} wibble").startswith("Move 2 cannot be read")


def test_a_real_shuffle_is_named_card_by_card_and_kept():
    entry = copied(Lucie.deal(1))
    assert entry.follow("redeal").endswith("which card is showing under 2 cards in fan 1.")
    after = Lucie.deal(2)
    entry.pick(*after.all_cards())
    assert entry.table.game.state.fans == after.fans
    tomorrow = cards.enter(Lucie)
    control(tomorrow, "Carry on").click()
    assert tomorrow.table.game.state.fans == after.fans


def test_a_main_games_moves_are_followed_too():
    entry = cards.enter("cisco")
    enter(entry, "Or type", " ".join(column[-1] for column in cards.deal("cisco", 7).columns))
    assert "is refused by the rule “Packing”" in entry.follow("1>2")
