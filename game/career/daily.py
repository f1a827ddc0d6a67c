"""The daily challenge is made from the date, a tier of the career and the base pack, and from nothing else."""

from datetime import UTC, date, datetime

from msgspec.structs import replace

from components.definitions.careers import CareerEvent, Medal
from components.definitions.content import Content
from game.career.achievements import Achievements
from game.career.events import medal_score
from game.contest.saved import DAILY
from game.packs.loading import plain_content
from game.storage.journal import Journal
from systems.chance import split

RIVALS = 3
EVENT, MUSIC, STAGE, FIELD, SEED = range(5)  # Each random draw is salted with one of these, so they are independent.


def today() -> date:
    """Return the date in UTC, so that the challenge changes at the same moment in every time zone."""
    return datetime.now(UTC).date()


def content_for(event: str, loaded: Content) -> Content:
    """Return the content that the event with this key is played with. A daily challenge uses only the base pack."""
    return plain_content() if event.startswith(DAILY) else loaded


def tier_reached(journal: Journal) -> str:
    """Return the highest tier of the base pack's career that the player has opened."""
    name, career = next(iter(plain_content().careers.items()))
    return Achievements(journal).open_tiers(name, career)[-1]


def daily(day: date, tier: str) -> tuple[str, CareerEvent]:
    """Return a day's key and event, whose medals are not yet set.

    The event copies the rules and goals of a one-round event from this tier or the one before. The date chooses that
    event, the song, the stage, the seed, and the rivals from among those who play in this tier.
    """
    content, number = plain_content(), day.toordinal()
    career = next(iter(content.careers.values()))

    def shuffled(purpose: int, names: list[str], draw: int = number) -> list[str]:
        return sorted(names, key=lambda name: split(draw, purpose, *name.encode()))

    tiers = list(career.tiers)[: list(career.tiers).index(tier) + 1][-2:]
    short = {name: event for name, event in career.events.items() if len(event.rounds) == 1 and event.tier in tiers}
    cycle, place = divmod(number, len(short))  # Each event comes up once in each cycle of days.
    template = short[shuffled(EVENT, list(short), cycle)[place]]
    rules = content.rules[template.rules]
    rivals = {name for each in career.events_of(tier).values() for name in each.field}
    shared = f"Your tier is “{career.tiers[tier].name}”, and everybody in it has this song and these judges today."
    return f"{DAILY}{day.isoformat()}:{tier}", replace(
        template,
        name=f"Daily challenge, {day.day} {day:%B %Y}",
        description=f"{rules.description} {shared}".strip() if rules.mode else shared,
        music=shuffled(MUSIC, list(content.music))[0],
        stage=shuffled(STAGE, list(content.stages))[0],
        field=tuple(shuffled(FIELD, sorted(rivals))[:RIVALS]),
        seed=split(number, SEED) % 2**31,
        rival=None,
        own_gold=False,
    )


def with_medals_set(event: CareerEvent) -> CareerEvent:
    """Return the event with its medals set to what their holders score in it, with the lowest score as bronze.

    A run that scores nothing, or the same as another, sets no medal.
    """
    runs: dict[float, Medal] = {medal_score(plain_content(), event, medal): medal for medal in event.medals}
    return replace(event, medals=tuple(replace(runs[score], score=score) for score in sorted(runs) if score > 0))
