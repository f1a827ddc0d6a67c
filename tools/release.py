"""Freezes the base pack for a release: `python -m tools.release`. docs/architecture.md has the other steps."""

import sys

import msgspec
from msgspec.structs import replace

from components.definitions.content import KINDS, OFF_STAGE, SINGLES, Content
from game.packs.loading import load
from game.packs.releases import RELEASES
from game.replay.model import SIMULATION_VERSION


def frozen(content: Content) -> bytes:
    """What can bear on a run, less its prose, with an entry on each line."""
    content, lines = replace(content, **{kind: {} for kind in OFF_STAGE}), []

    def bare(entry: msgspec.Struct) -> bytes:
        return msgspec.json.encode(replace(entry, description="", sources={}))

    for kind in KINDS:
        entries = (
            b"\n%s:%s" % (msgspec.json.encode(name), bare(entry)) for name, entry in getattr(content, kind).items()
        )
        lines.append(b'"%s":{%s}' % (kind.encode(), b",".join(entries)))
    lines += [b'"%s":%s' % (kind.encode(), bare(getattr(content, kind))) for kind in SINGLES]
    return b"{%s}\n" % b",\n".join(lines)


if __name__ == "__main__":
    file = RELEASES / f"{SIMULATION_VERSION}.json"
    if file.exists():
        sys.exit(f"Version {SIMULATION_VERSION} has been released, and {file.name} is never written again.")
    file.write_bytes(frozen(load().content))
