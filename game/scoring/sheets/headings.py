"""What a column is, from its heading."""

import re
from collections.abc import Collection

COUNTS, CLICKS = ("stops", "discards", "detaches"), ("plus", "minus")
SIGNS = {"plus": "[+]", "minus": "[-−]"}
JOINT = r"[\s_.:/()\[\]-]"  # between a kind of figure and its judge


def kind_of(key: str) -> str:
    return key.partition(":")[0]


def key_of(heading: str, codes: Collection[str], has_numbers: bool) -> str:
    """Such as plus:b, from that or from "Plus B", "B plus", "plus (B)" or "B+". `codes` are those of the categories."""
    plain = ":".join(part.strip() for part in " ".join(heading[:100].casefold().split()).split(":"))
    if kind_of(plain) in (*CLICKS, *codes):
        return plain
    for kind in (*CLICKS, *(codes if has_numbers else ())):  # or "EXE notes" would be a judge's marks
        word, sign = re.escape(kind), SIGNS.get(kind)
        forms = [rf"{word}{JOINT}+(.+?)[)\]]?", rf"(.+?){JOINT}+{word}\)?"]
        forms += [rf"(\w[\w ]*?) ?{sign}", rf"{sign} ?(\w[\w ]*)", rf"{word}(\w\w?)"] if sign else []
        if found := next(filter(None, (re.fullmatch(form, plain) for form in forms)), None):
            return f"{kind}:{found[1]}"
    return next((kind for kind in COUNTS if has_numbers and re.match(rf"{kind}\s*[(\[:]", plain)), plain)


def is_scored(key: str, codes: Collection[str]) -> bool:
    return kind_of(key) in (*CLICKS, *COUNTS, "te", *codes)
