"""Runs the judge on every sentence of a game or of an exercise."""

import time
from typing import NamedTuple

import cards
from tests.judge.findings import FalseClaim, Finding
from tests.judge.hints import judge_hint
from tests.judge.mistakes import Judge


class CheckedSentence(NamedTuple):
    """`where` is a game's code, or a try's moves. `fault` is empty unless a claim is false."""

    where: str
    sentence: str
    seconds: float  # of CPU, that the library took
    finding: Finding
    fault: str = ""

    def __str__(self):
        return (
            f"{self.where}: {self.sentence or '(nothing said)'} {self.fault and f'[{self.fault}]'}"
        )


def timed(function, argument):
    began = time.process_time()
    return function(argument), time.process_time() - began


def check_sentence(where, said, seconds, judge, *evidence):
    sentence = said.sentence if said else ""
    try:
        return CheckedSentence(where, sentence, seconds, judge(*evidence))
    except FalseClaim as fault:
        return CheckedSentence(where, sentence, seconds, Finding("false"), str(fault))


def hints_of(game, most=1000):
    """Obey the hints to the end of a game."""
    said = []
    for _ in range(most):
        suggestion, seconds = timed(cards.hint, game)
        if not suggestion:
            return
        yield check_sentence(
            game.code, suggestion, seconds, judge_whole_hint, game.state, suggestion, said
        )
        said.append(suggestion.sentence)
        game.step(suggestion.move)


def judge_whole_hint(state, suggestion, said=()):
    if list(suggestion.line[:1]) != [suggestion.move]:
        raise FalseClaim("the line does not start with the hinted move")
    return judge_hint(state, suggestion.sentence, suggestion.line, said)


def tries_at(exercise, positions=20_000, late=3):
    """Every first move, and every second after a sound one.

    After `late` of the wrong first moves it makes one more, for "It went wrong 1 move ago".
    """
    judge, start, wrong = Judge(exercise, positions), exercise.state, []

    def attempt(*moves):
        mistake, seconds = timed(exercise.diagnose, moves)
        return check_sentence(
            " ".join(map(str, moves)), mistake, seconds, judge.judge, moves, mistake
        )

    for first in start.legal_moves():
        yield (checked := attempt(first))
        after = start.step(first)
        if exercise.is_met(after, [first]):
            continue
        if not (checked.finding.verdict == "cannot_be_done" or judge.is_spoilt([first])):
            yield from (attempt(first, second) for second in after.legal_moves())
        elif after.legal_moves():
            wrong.append(first)
    for nth, first in enumerate(wrong[:: max(len(wrong) // late, 1)][:late]):
        seconds = start.step(first).legal_moves()
        yield attempt(first, seconds[nth % len(seconds)])
