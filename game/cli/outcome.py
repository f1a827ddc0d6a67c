"""What a command gives back, and how it is shown to people."""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

MOST_FITTED_ROWS = 100  # fitting a table to the terminal takes a millisecond a row


class Outcome(NamedTuple):
    data: dict[str, Any]  # for --json
    show: Callable[[], None] | None = None  # for people
    code: int = 0


def printable(text: object) -> str:
    """Text from a user's file must not be able to steer the terminal."""
    plain = str(text)
    return plain if plain.isprintable() else "".join(each if each.isprintable() else " " for each in plain)


def note(text: str) -> None:
    print(printable(f"yoyo: note: {text}"), file=sys.stderr)


def _print_columns(rows: list[list[str]]) -> None:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    print("\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows))


def print_table(headings: Sequence[str], rows: Iterable[Sequence[object]], title: str = "") -> None:
    cells = [[printable(", ".join(each) if isinstance(each, list | tuple) else each) for each in row] for row in rows]
    if len(cells) > MOST_FITTED_ROWS and not title:
        _print_columns([list(headings), *cells])
        return
    from rich import box
    from rich.console import Console
    from rich.table import Table

    table = Table(
        *map(printable, headings),
        title=printable(title) or None,
        title_justify="left",
        box=box.SIMPLE_HEAD,
        pad_edge=False,
    )
    for column in table.columns:
        column.overflow = "fold"
    for row in cells:
        table.add_row(*row)
    Console(markup=False, emoji=False, highlight=False, width=None if sys.stdout.isatty() else 160).print(table)


@contextmanager
def progress_bar(description: str) -> Iterator[Callable[[float, str], None]]:
    """Gives a function to call with the share done and a word on how it goes. It draws on standard error."""
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn

    columns = (
        TextColumn("{task.description}", markup=False),
        BarColumn(),
        TimeElapsedColumn(),
        TextColumn("{task.fields[note]}", markup=False),
    )
    with Progress(*columns, console=Console(stderr=True)) as progress:
        task = progress.add_task(printable(description), total=1.0, note="")
        yield lambda share, note: progress.update(task, completed=share, note=note)
