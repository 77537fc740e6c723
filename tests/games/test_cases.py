"""Games recorded from an independent model of the rules."""

import json

import pytest

import cards
from tests import STORED

CASES = json.loads((STORED / "cases.json").read_text())


@pytest.mark.parametrize(
    "case", CASES, ids=lambda c: f"{c['game']}: {c.get('about', c.get('deal'))}"
)
def test_recorded_game(case):
    state = cards.parse(case["position"])
    if "deal" in case:
        dealt = cards.deal(case["game"], case["deal"])
        assert dealt == state
        assert str(dealt) == case["position"]
    for step in case["steps"]:
        assert " ".join(sorted(map(str, state.legal_moves()))) == step["legal"]
        assert state.status == step["status"]
        assert cards.parse(str(state)) == state
        if step["play"]:
            state = state.step(step["play"])
