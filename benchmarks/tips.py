"""Survey the player who follows each game's tips: with all, none, and all but each one."""

from __future__ import annotations

import json

from searching import FIRST, MAIN_GAMES, arguments, command

import cards
from cards.coach.results import to_record
from cards.coach.tips import FOLDER, following, tips_of


def surveys(game: str, deals: int, jobs: int) -> dict[str, object]:
    tips, records = tips_of(game), {}
    for name, left_out in {"all": (), "none": tips, **{tip: tip for tip in tips}}.items():
        player, numbers = following(game, left_out), range(FIRST, FIRST + deals)
        result = cards.survey(game, player, numbers, progress=False, jobs=jobs)
        records[name] = to_record(result, command())
        print(result, flush=True)
    return records


def main() -> None:
    parser = arguments(__doc__, 500, MAIN_GAMES)
    parser.add_argument("--jobs", type=int, default=-1)
    args = parser.parse_args()
    for game in args.games:
        text = json.dumps(surveys(game, args.deals, args.jobs), indent=1)
        (FOLDER / f"{game}.json").write_text(text + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
