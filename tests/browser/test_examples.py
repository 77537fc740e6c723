"""The kinds of move and of pile that only a reader's own game has."""

import pytest

from notebooks.examples.the_hemispheres import TheHemispheres
from tests.browser.lab import PHONE
from tests.browser.pixels import wrong_pixels

GRACE = r"game: lucie-with-grace\nredeals: 0\n1: 2H 3H 4H 5H 5D AS 9C KD"


def test_a_crossways_card_is_drawn_as_in_the_still_picture(lab):
    lab.run("import cards\nfrom examples.the_hemispheres import *\ncards.play(TheHemispheres, 3)")
    assert wrong_pixels(lab.widget("").picture(), TheHemispheres.deal(3)) == 0


@pytest.mark.parametrize("by", ["drag", "finger"])
def test_a_buried_card_is_drawn_out(reuse_lab, by):
    lab = reuse_lab(**PHONE if by == "finger" else {})
    lab.run(f"import cards, examples.la_belle_lucie\nt = cards.play(cards.sketch('{GRACE}'))\nt")
    table, mouse = lab.widget("t"), lab.page.mouse
    table.picture()
    if by == "drag":
        mouse.move(*table.point("1", 5))
        mouse.down()
        mouse.move(*table.point("foundation1"), steps=5)
        mouse.up()
    for spot in [("1", 5), ("1", 5), ("foundation1",)] if by == "finger" else ():
        lab.page.touchscreen.tap(*table.point(*spot))  # the first tap spreads the fan out
        lab.settle()
    lab.wait_for_python("t.game.history", ["1:3>foundation1"])
