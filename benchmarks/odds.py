"""Survey the supplied players, and store the results in seeds/odds."""

from __future__ import annotations

from searching import MAIN_GAMES, arguments, survey_and_store

from cards.coach.players import PLAYERS


def main() -> None:
    parser = arguments(__doc__, 500, MAIN_GAMES)
    parser.add_argument("--players", nargs="+", default=list(PLAYERS), choices=PLAYERS)
    parser.add_argument("--jobs", type=int, default=-1)
    args = parser.parse_args()
    for player in args.players:
        for game in args.games:
            survey_and_store(game, player, args.deals, args.jobs)


if __name__ == "__main__":
    main()
