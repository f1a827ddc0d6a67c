"""This module declares every command and option, and parses the command line."""

import re
from argparse import Action, ArgumentParser, ArgumentTypeError, Namespace, _SubParsersAction
from collections.abc import Callable
from pathlib import Path
from typing import NoReturn, TypeVar, get_args

from components.definitions.content import KINDS
from components.definitions.looks import CameraName, QualityName
from components.definitions.players import Level
from game.cli.outcome import tell

N = TypeVar("N", int, float)
SMALLEST_SIDE, LARGEST_SIDE = 16, 4096  # pixels


class Parser(ArgumentParser):
    commands: "dict[str, Parser]"  # by name; only the top parser has them

    def error(self, message: str) -> NoReturn:
        tell(f"{message} (see `{self.prog} --help`)", self.prog)
        self.exit(2)


class Version(Action):
    def __call__(self, parser: ArgumentParser, *_: object) -> None:
        from importlib.metadata import version  # too slow to import for every command

        print(f"Yo-yo Freestyle {version('yoyo-freestyle')}")
        parser.exit()


def within(kind: type[N], low: float, high: float) -> Callable[[str], N]:
    def convert(text: str) -> N:
        try:
            if low <= kind(text) <= high:
                return kind(text)
        except ValueError:
            pass
        raise ArgumentTypeError(f"expected a {'whole ' * (kind is int)}number from {low:,} to {high:,}, not {text!r}")

    return convert


SEED = within(int, -(2**63), 2**63 - 1)


def _command(commands: "_SubParsersAction[Parser]", name: str, summary: str) -> Parser:
    command = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
    command.add_argument("--json", action="store_true", help="print one JSON object and nothing else")
    command.add_argument(
        "--pack", action="append", type=Path, default=[], metavar="PATH", help="load this folder or zip too"
    )
    return command


def _gear_options(command: Parser) -> None:
    command.add_argument("--yoyo", metavar="ID")
    command.add_argument("--string-length", type=within(float, 0.7, 1.1), metavar="METRES")
    command.add_argument("--left-handed", action="store_true")


def _stage_options(command: Parser) -> None:
    command.add_argument("--rules", metavar="ID")
    command.add_argument("--division", type=str.upper, metavar="1A")
    command.add_argument("--music", metavar="ID|FILE")
    _no_audio(command)
    _gear_options(command)


def _performing_options(command: Parser, usual_level: str) -> None:
    levels = get_args(Level)
    command.add_argument("--level", type=str.lower, choices=levels, help=f"how many notes; {usual_level} unless given")
    command.add_argument("--kit", metavar="ID,ID,...", help="carry up to eight combos, in the order of the slots")
    command.add_argument("--routine", metavar="ID|FILE", help="perform this, with its song and gear unless given")


def _no_audio(command: Parser) -> None:
    command.add_argument("--no-audio", action="store_true", help="never open the sound device")


def _replay_options(command: Parser) -> None:
    command.add_argument("--save", type=Path, metavar="FILE", help="write its replay")
    command.add_argument("--watch", action="store_true", help="show its replay in a window")


def _span_options(command: Parser, required: bool) -> None:
    for flag, name in (("--from", "start"), ("--to", "end")):
        command.add_argument(flag, dest=name, type=within(float, -10, 10_000), metavar="SECONDS", required=required)


def _size(text: str) -> tuple[int, int]:
    found = re.fullmatch(r"\s*(\d{1,5})\s*[xX×*,:]\s*(\d{1,5})\s*", text)
    if found is None or not all(SMALLEST_SIDE <= int(side) <= LARGEST_SIDE for side in found.groups()):
        raise ArgumentTypeError(f"give pixels such as 1080x1920, each from {SMALLEST_SIDE} to {LARGEST_SIDE}")
    return int(found[1]), int(found[2])


def _picture_options(command: ArgumentParser) -> None:
    cameras = [name for name in get_args(CameraName) if name != "orbit"]
    command.add_argument("--camera", type=str.lower, choices=cameras, help="play unless given")
    command.add_argument("--size", type=_size, metavar="WxH", help="1280x720, or 640x360 for a GIF, unless given")
    command.add_argument("--no-hud", action="store_true", help="leave out all text and instruments")
    command.add_argument("--quality", choices=get_args(QualityName), help="high for a PNG; as in the game for a film")
    command.add_argument("--highlights", action="store_true", help="film only the best moments")


def _replay_commands(commands: "_SubParsersAction[Parser]") -> None:
    replay = _command(commands, "replay", "Open a replay in the viewer.")
    verify = _command(commands, "verify", "Simulate a replay again, and check it.")
    export = _command(commands, "export", "Turn a replay into a picture, a film or a table.")
    capture = _command(commands, "capture", "Turn part of a replay into a new element.")
    for command in (replay, verify, export, capture):
        command.add_argument("file", type=Path, metavar="FILE")
    _no_audio(replay)
    export.add_argument("out", type=Path, metavar="OUT", help=".png, .gif, .mp4 or .csv")
    _picture_options(export)
    _span_options(export, required=False)
    _span_options(capture, required=True)
    capture.add_argument("--into", type=Path, metavar="DIR", required=True, help="a pack, which is made if need be")
    capture.add_argument("--id", required=True)
    capture.add_argument("--seconds", type=within(float, 0, 86_400), default=30.0, help="the longest to search for")


def parser() -> Parser:
    top = Parser(prog="yoyo", description="Yo-yo Freestyle. With no command, it opens the game.")
    top.add_argument("--version", action=Version, nargs=0, help="show the version")
    commands = top.add_subparsers(dest="command", required=True, metavar="COMMAND")
    top.commands = commands.choices

    play = _command(commands, "play", "Open the game.")
    play.add_argument("--round", metavar="ID", help="start on the stage")
    play.add_argument("--seed", type=SEED)
    _performing_options(play, "as in the settings")
    _stage_options(play)

    run = _command(commands, "run", "A bot plays a judged round.")
    run.add_argument("--round", metavar="ID", help="needed, unless there is --contest or the routine names one")
    run.add_argument("--contest", action="store_true", help="play every round, or only --round, against the rivals")
    run.add_argument("--call", metavar="IDS", help="the elements to answer, with commas, in a round that has a call")
    run.add_argument("--rivals", type=within(int, 0, 40), default=0, help="normalise against this many, instead of par")
    run.add_argument("--bot", metavar="ID", default="pro")
    run.add_argument("--seed", type=SEED, default=0)
    run.add_argument("--open", action="store_true", help="draw the rivals from every division")
    _performing_options(run, "normal")
    _replay_options(run)
    _stage_options(run)

    compose = _command(commands, "compose", "Draft a routine to a song, or take one down from a replay.")
    compose.add_argument("--round", metavar="ID", help="needed, unless there is a replay")
    compose.add_argument("--out", type=Path, metavar="FILE", required=True, help="a .toml")
    compose.add_argument("--bot", metavar="ID", default="pro", help="whose timing and taste it should suit")
    compose.add_argument("--seed", type=SEED, default=0)
    compose.add_argument("--replay", type=Path, metavar="FILE", help="take down what was landed in this")
    compose.add_argument("--name", metavar="TEXT", help="that of its file, unless given")
    _stage_options(compose)

    perform = _command(commands, "perform", "Perform elements from a wound yo-yo.")
    perform.add_argument("elements", nargs="+", metavar="ID")
    perform.add_argument("--trials", type=within(int, 1, 100_000), default=1)
    perform.add_argument(
        "--vary", type=within(float, 0, 0.4), default=0.0, help="scatter the throw, the string and its friction"
    )
    perform.add_argument("--seed", type=SEED, default=0)
    perform.add_argument("--strobe", type=Path, metavar="PNG", help="draw the first trial that landed")
    _gear_options(perform)
    _replay_options(perform)
    _no_audio(perform)

    listing = _command(commands, "list", "List content.")
    listing.add_argument("kind", choices=(*KINDS, "packs"))

    bench = _command(commands, "bench", "Run a physics experiment.")
    bench.add_argument("name", metavar="NAME", help="the experiment, such as descent, sleep, rope, cone or cups")
    bench.add_argument("settings", nargs="*", metavar="KEY=VALUE")
    bench.add_argument("--yoyo", metavar="ID")
    bench.add_argument("--plot", type=Path, metavar="PNG")

    new = _command(commands, "new", "Write a starter pack.")
    new.add_argument("folder", type=Path, metavar="DIR")

    check = _command(commands, "check", "Report every fault in a pack, and try its elements.")
    check.add_argument("path", type=Path, nargs="?", metavar="PATH", help="left out, the base and installed packs")

    teach = _command(commands, "teach", "Find a hand script for an element's pattern, and write it into its file.")
    teach.add_argument("element", metavar="ID")
    teach.add_argument("--seconds", type=within(float, 0, 86_400), default=45.0, help="the longest to search for")
    teach.add_argument("--seed", type=within(int, 0, 2**31), default=0)
    teach.add_argument("--refine", action="store_true", help="start from the script that it has")
    teach.add_argument("--base", action="store_true", help="allow writing into the base pack")

    explore = _command(commands, "explore", "Find the mounts that one move reaches from a formation.")
    explore.add_argument("formation", metavar="FORMATION", help="its id, or a path")
    explore.add_argument("--seconds", type=within(float, 0, 86_400), default=60.0, help="about how long to search for")
    explore.add_argument("--seed", type=within(int, 0, 2**31), default=0)
    explore.add_argument(
        "--plane", type=str.lower, choices=("side", "front", "horizontal"), help="for a path that several have"
    )
    explore.add_argument("--division", type=str.upper, metavar="1A", help="for a formation that several have")
    explore.add_argument("--cycles", action="store_true", help="look for speed combos instead of single moves")
    explore.add_argument("--into", type=Path, metavar="DIR", help="write the new, reliable moves into this pack")

    score = _command(commands, "score", "Score a real judges' sheet.")
    score.add_argument("sheet", type=Path, metavar="SHEET", help=".csv, .xlsx or .ods")
    score.add_argument(
        "--encoding", metavar="NAME", help="of a CSV file that is not UTF-8, such as cp1250 or shift_jis"
    )
    score.add_argument("--worksheet", metavar="NAME", help="of a workbook that has several")
    score.add_argument(
        "--no-totals", action="store_true", help="take every row for a player, and every column for a judge"
    )
    score.add_argument("--rules", metavar="ID")
    score.add_argument("--round", metavar="ID", required=True)

    beat = _command(commands, "beat", "Find a song's tempo, first beat and sections.")
    beat.add_argument("file", type=Path, metavar="FILE")

    _replay_commands(commands)
    _command(commands, "doctor", "Report on graphics, sound, pads, the kernel and the folders.")
    _command(commands, "sources", "Show where each physical constant and rule value came from.")
    return top


def parse(argv: list[str]) -> Namespace:
    top = parser()
    if argv[0] in ("bench", "perform"):
        # These take a list of words, which may have options in the middle. Only a parser with no subcommands can do so.
        return top.commands[argv[0]].parse_intermixed_args(argv[1:], Namespace(command=argv[0]))
    arguments = top.parse_args(argv)
    is_contest = getattr(arguments, "contest", False)
    instead = {"run": "routine", "compose": "replay"}.get(arguments.command)
    if instead and arguments.round is None and getattr(arguments, instead) is None and not is_contest:
        others = "--contest or --routine" if arguments.command == "run" else "--replay"
        top.commands[arguments.command].error(f"the following arguments are required: --round, or else {others}")
    return arguments
