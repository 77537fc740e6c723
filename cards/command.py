"""The `cards` command: open the book in JupyterLab, copy it, add a chapter, or hand it out."""

from __future__ import annotations

import argparse
import io
import os
import sys
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

import cards
from cards import environment
from cards.core.words import listing
from cards.launch.chapters import copy_book
from cards.launch.new_chapter import write_new_chapter

FIRST = "1-start-here.ipynb"
FOLDER = "patience-notebooks"


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="cards",
        usage="cards [--folder DIR] [--no-wake] [JupyterLab options]\n       cards notebooks DIR"
        + "".join(f"\n       cards {name} {usage}" for name, (usage, _) in COMMANDS.items()),
        description="Open the book of patience games in JupyterLab. 'cards notebooks DIR' only "
        "copies the book to DIR. Neither ever replaces a notebook that you have edited. "
        "'cards new TITLE' starts a chapter for a game of your own. "
        "'cards export DIR' writes handouts, 'cards students DIR' copies without solutions, and "
        "'cards site DIR' a web site.",
        epilog="Other options go to JupyterLab, for example: cards --no-browser --port=8890",
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"cards {cards.__version__}")
    parser.add_argument(
        "--folder",
        metavar="DIR",
        help=f"where to keep your copy (default: ~/{FOLDER})",
    )
    parser.add_argument(
        "--no-wake", action="store_true", help="run no chapter until its button is pressed"
    )
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command, and return its exit status."""
    if isinstance(sys.stdout, io.TextIOWrapper):  # on Windows, a pipe cannot encode most letters
        sys.stdout.reconfigure(errors="backslashreplace")
    arguments = sys.argv[1:] if arguments is None else list(arguments)
    if arguments and arguments[0] in COMMANDS:
        return COMMANDS[arguments[0]][1](arguments[1:])
    parser = _parser()
    options, rest = parser.parse_known_args(arguments)
    only_copy = rest[:1] == ["notebooks"]
    if only_copy and (len(rest) != 2 or rest[1].startswith("-")):
        parser.error("'cards notebooks' takes one folder to copy the book to")
    if rest and not only_copy and not rest[0].startswith("-"):
        meant = listing((f"'cards {name}'" for name in ("notebooks", *COMMANDS)), "or")
        parser.error(f"there is no command {rest[0]!r}; did you mean {meant}?")
    chosen = rest[1] if only_copy else options.folder
    folder = _path(chosen or f"~/{FOLDER}").resolve()
    try:
        print(copy_book(folder), flush=True)
    except OSError as error:
        print(f"cards: cannot copy the book to {folder}: {error.strerror}", file=sys.stderr)
        return 1
    if not only_copy:
        _open_lab(folder, rest, not options.no_wake)
    return 0


def _new(arguments: list[str]) -> int:
    usage = f"%(prog)s {COMMANDS['new'][0]}"
    parser = argparse.ArgumentParser("cards new", usage, "Start a chapter for a game of your own.")
    parser.add_argument("title", metavar="TITLE", nargs="+", help="the name of the game")
    about = f"where to write it (default: JupyterLab's folder if run inside it, else ~/{FOLDER})"
    parser.add_argument("--folder", metavar="DIR", help=about)
    options = parser.parse_intermixed_args(arguments)
    folder = _path(options.folder or os.environ.get("JUPYTER_SERVER_ROOT") or f"~/{FOLDER}")
    try:
        path = write_new_chapter(" ".join(options.title), folder)
    except ValueError as error:
        parser.error(str(error))
    except OSError as error:
        print(f"cards: {error.filename}: {error.strerror}. Nothing was written.", file=sys.stderr)
        return 1
    print(f"Wrote {path}\nOpen it in JupyterLab, and choose Run > Run All Cells.")
    if options.folder:
        print(f'If JupyterLab does not list it, start it with: cards --folder "{folder.resolve()}"')
    return 0


def _export(arguments: list[str]) -> int:
    from cards.handouts.export import export  # slow to load

    parser = _subcommand_parser(
        "export", "Run notebooks, and write them as HTML pages that print well."
    )
    parser.add_argument(
        "notebooks", metavar="NOTEBOOK", type=_path, nargs="*", default=[], help="default: the book"
    )
    parser.add_argument("--no-answers", action="store_true", help="leave out exercises' answers")
    options = parser.parse_intermixed_args(arguments)
    notebooks = options.notebooks or environment.chapter_paths()
    return _print_written(
        export(options.folder, notebooks, not options.no_answers, options.timeout, print)
    )


def _students(arguments: list[str]) -> int:
    from cards.handouts.students import write_copies  # slow to load

    parser = _subcommand_parser(
        "students", "Write copies of your notebooks that have no solutions in them."
    )
    parser.add_argument("notebooks", metavar="NOTEBOOK", type=_path, nargs="+")
    options = parser.parse_intermixed_args(arguments)
    return _print_written(write_copies(options.folder, options.notebooks, options.timeout, print))


def _site(arguments: list[str]) -> int:
    from cards.website.build import build as build_site  # slow to load

    parser = _subcommand_parser(
        "site", "Build the browser edition, with any notebooks of yours in it."
    )
    parser.add_argument("notebooks", metavar="NOTEBOOK", type=_path, nargs="*", default=[])
    parser.add_argument("--alone", action="store_true", help="leave out the book")
    parser.add_argument("--with-answers", action="store_true", help="leave your solutions in")
    about = "of the front page (default: that of your one notebook if it is alone, or the book's)"
    parser.add_argument("--title", default="", help=about)
    options = parser.parse_intermixed_args(arguments)
    if options.alone and not options.notebooks:
        parser.error("with --alone, name at least one notebook")

    def build() -> Iterable[Path]:
        print("Building the site, which takes a minute or so.", flush=True)
        gone = build_site(
            options.folder, options.notebooks, alone=options.alone, answers=options.with_answers,
            title=options.title, timeout=options.timeout,
        )  # fmt: skip
        if gone:
            print(f"No longer on the site: {listing(gone)}. Students' answers are still kept.")
        yield options.folder
        serve = f'-m http.server --bind 127.0.0.1 --directory "{options.folder.resolve()}"'
        print(
            f"To look at it, run this, and open http://127.0.0.1:8000 in a browser:\n"
            f'  "{sys.executable}" {serve}\n'
            "To publish it, copy the folder to any web host."
        )

    return _print_written(build())


# For each subcommand: its arguments, for the usage line, and the function that runs it.
COMMANDS: dict[str, tuple[str, Callable[[list[str]], int]]] = {
    "new": ("[--folder DIR] TITLE", _new),
    "export": ("[--no-answers] DIR [NOTEBOOK ...]", _export),
    "students": ("DIR NOTEBOOK [NOTEBOOK ...]", _students),
    "site": ("[--alone] [--with-answers] [--title TITLE] DIR [NOTEBOOK ...]", _site),
}


def _subcommand_parser(name: str, description: str) -> argparse.ArgumentParser:
    """Return a parser with the arguments of every subcommand that runs notebooks."""
    from cards.handouts.running import TIMEOUT  # slow to load

    def folder(text: str) -> Path:
        if text.endswith(".ipynb"):
            parser.error(f"the folder comes first: cards {name} DIR {text}")
        return _path(text)

    def seconds(text: str) -> int:
        if int(text) < 1:
            raise ValueError(text)
        return int(text)

    parser = argparse.ArgumentParser(f"cards {name}", f"%(prog)s {COMMANDS[name][0]}", description)
    parser.add_argument("folder", metavar="DIR", type=folder, help="the folder to write to")
    longest = f"the longest that one cell may run (default: {TIMEOUT})"
    parser.add_argument("--timeout", metavar="SECONDS", type=seconds, default=TIMEOUT, help=longest)
    return parser


def _print_written(files: Iterable[Path]) -> int:
    """Print each file as it is written, or else the error, and return the exit status."""
    from cards.handouts.running import ExportError  # slow to load

    try:
        for file in files:
            print(f"Wrote {file}", flush=True)
    except (ExportError, OSError) as error:
        why = f"{error.filename}: {error.strerror}" if isinstance(error, OSError) else error
        print(f"cards: {why}", file=sys.stderr)
        return 1
    return 0


def _path(text: str) -> Path:
    return Path(os.path.expanduser(text))


def _open_lab(folder: Path, options: list[str], wake: bool) -> None:
    from cards.launch.server import open_lab  # slow to load

    open_lab(folder, FIRST, options, wake)
