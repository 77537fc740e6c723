"""Copying a real table, and the clipboard."""

import cards


def test_a_real_table_is_copied_by_clicks_and_sent_in_one_line(open_lab):
    lab, real = open_lab(permissions=["clipboard-read", "clipboard-write"]), cards.deal("cisco", 7)
    lab.run("import cards\nentry = cards.enter('cisco')\nentry", "t = cards.play('yukon', 1)\nt")
    entry = lab.widget("entry.table")
    for column in real.columns:
        entry.press(column[-1].label)
    entry.press("Play")
    lab.settle()
    entry.play("3>4")
    entry.press("A♥")
    entry.press("Copy / Paste")
    entry.press("Copy")
    assert entry.note.startswith("Copied.")
    other = lab.widget("t", 1)
    other.press("Copy / Paste")
    other.press("Paste")
    lab.wait_for_python("str(t.game.state)", str(real.step("3>4").visible()))
