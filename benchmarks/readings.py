"""Survey the other readings of the rules, and store the results in seeds/readings.

Our own reading is not played again: it is in seeds/tips and seeds/odds, on the same deals.
"""

from __future__ import annotations

import json
from typing import Any

from searching import FIRST, arguments, command

import cards
from cards.coach.results import to_record
from cards.environment import SEEDS

# The tips player is the more like a person, but it cannot play two of these: it resigns rather
# than make the bad moves that would block it, and it goes in circles when piles lie face down.
BOTH = "tips", "hinted"
READINGS: dict[str, tuple[str, dict[str, Any], tuple[str, ...]]] = {
    "rows": ("criss-cross", {"refill": "rows"}, ("tips",)),
    "when-blocked": ("crescent", {"when_blocked": True}, ("hinted",)),
    "face-down": ("crescent", {"transfers": True, "face_down": True}, ("hinted",)),
    "transfers": ("crescent", {"transfers": True}, BOTH),
    "four-rotations": ("crescent", {"rotations": 4, "transfers": True}, BOTH),
    "five-rotations": ("crescent", {"rotations": 5}, BOTH),
}


def main() -> None:
    parser = arguments(__doc__, 500, None)
    parser.add_argument("readings", nargs="*", default=list(READINGS))
    parser.add_argument("--jobs", type=int, default=-1)
    args = parser.parse_args()
    folder, deals = SEEDS / "readings", range(FIRST, FIRST + args.deals)
    folder.mkdir(exist_ok=True)
    for name in args.readings:
        game, options, players = READINGS[name]
        for player in players:
            result = cards.survey(game, player, deals, progress=False, jobs=args.jobs, **options)
            text = json.dumps(to_record(result, command()), indent=1)
            (folder / f"{game}.{name}.{player}.json").write_text(text + "\n", encoding="utf-8")
            print(result, flush=True)


if __name__ == "__main__":
    main()
