"""Writes content/schemas again. Run it after changing a definition."""

from game.packs.editor_schemas import editor_schemas
from game.packs.loading import BASE

if __name__ == "__main__":
    for name, text in editor_schemas().items():
        (BASE.parent / "schemas" / name).write_text(text, encoding="utf-8", newline="\n")
