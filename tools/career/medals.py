"""This module balances each event by what the simulated people score in its last round.

The medals' holders and the field stay as the career's file names them. Only their form is changed, until each run is
near its target score, which this module calls a mark. The marks come from the scores of the `human` bot, playing with
the combos that it could have won by then:

- Silver is the rival's run. Its mark is the bot's median score, which is called the usual score below.
- Gold's mark is the bot's best score, and bronze's is a share of silver's.
- Everybody else in the field has to score less than the rival.

The first tier is easier: silver is below the usual score, and gold is at it.
"""

from collections.abc import Sequence
from math import inf
from statistics import median, pstdev

import tomlkit
from msgspec.structs import replace

from components.definitions.careers import Career, CareerEvent, Medal
from components.definitions.combos import Combo
from components.definitions.content import Content
from game.background.workers import Workers
from game.career.collection import rival_of
from game.career.events import last_round, medal_score
from game.contest.rivals import play_round
from game.errors import look_up
from game.packs.loading import BASE, plain_content
from game.performer.kit import Kit, kit_of
from game.scoring.judging import score_of
from tools.career.packing import packed

PERSON, CARELESS = "human", "masher"
SEEDS = range(500, 506)  # for the simulated people's runs; `play` uses other seeds
FIRST_TIER = (0.4, 0.8)  # silver's share of the usual score, in the first and the last event of the first tier
BRONZE = (0.6, 0.75, 0.8, 0.83, 0.86)  # bronze's share of silver, by tier
GOLD = 1.06  # After the first tier, gold is at least this many times the usual score.
STEP = 1.02  # the least ratio of a medal to the one below, and of the rival's score to the rest of the field's
ALSO_RAN = 0.88  # A player who would outscore the rival is brought down to this share of the rival's score.
NEAR = 0.02  # A run may miss its mark by this share, or by more where the people's scores scatter widely.
TRIES = 4  # After this many runs at one mark the tolerance doubles. After twice as many, the nearest run is taken.
MOST_TRIES = 20  # The search gives up if none of this many runs is under the ceiling.


def collection_at(content: Content, career: Career, event_id: str) -> dict[str, Combo]:
    """Return the combos of a player who has beaten the rival of every event before this one."""
    events, tiers = list(career.events.values()), list(career.tiers)
    at = list(career.events).index(event_id)
    signatures = [rival and rival.signature for rival in (rival_of(content, each) for each in events)]
    later = {name for tier in tiers[tiers.index(events[at].tier) + 1 :] for name in career.tiers[tier].brings}
    lacking = (later | set(signatures[at:])) - set(signatures[:at])
    return {name: combo for name, combo in content.combos.items() if name not in lacking}


def scores_of(content: Content, event: CareerEvent, bot: str, kit: Kit | None) -> list[float]:
    setup = last_round(content, event)
    sessions = (play_round(content, setup, content.bots[bot], seed, False, kit=kit) for seed in SEEDS)
    return [score_of(each.simulation, "").final for each in sessions]


def marks_for(content: Content, career: Career, event_id: str) -> tuple[list[float], float]:
    """Return the scores that the medals should have, bronze first, and the share by which a run may miss them."""
    event = career.events[event_id]
    names = packed(content, last_round(content, event), collection_at(content, career, event_id))
    scores = scores_of(content, event, PERSON, kit_of(content.combos, event.division, names))
    tier, usual = list(career.tiers).index(event.tier), median(scores)
    silver = usual
    if tier == 0:
        neighbours = list(career.events_of(event.tier))
        along = neighbours.index(event_id) / max(1, len(neighbours) - 1)
        silver *= FIRST_TIER[0] + along * (FIRST_TIER[1] - FIRST_TIER[0])
    elif tier == 1:  # From the second tier, choosing combos at random should not win silver.
        silver = max(usual, min(max(scores), STEP * max(scores_of(content, event, CARELESS, None))))
    gold = usual if tier == 0 else max(*scores, GOLD * usual, STEP**2 * silver)
    return [BRONZE[min(tier, len(BRONZE) - 1)] * silver, silver, gold], max(NEAR, pstdev(scores) / usual / 4)


def _score_in_form(content: Content, event: CareerEvent, player: str, form: float) -> float:
    return medal_score(content, replace(event, form={player: form}), Medal(player, 1.0))


def form_for(
    content: Content, event: CareerEvent, player: str, mark: float, near: float, ceiling: float
) -> tuple[float, float]:
    """Return the form in which a player's run comes nearest to the mark and stays under the ceiling, and its score.

    Scores rise with form only roughly, since any change leads to other choices. So every run is kept as a candidate.
    """
    low, high, form, runs = -1.0, 1.0, event.form.get(player, 0.0), dict[float, float]()
    for tried in range(1, MOST_TRIES + 1):
        runs[form] = score = _score_in_form(content, event, player, form)
        fair = [run for run in runs.items() if 0 < run[1] <= ceiling]
        best = min(fair, key=lambda run: abs(run[1] - mark), default=None)
        if best and (abs(best[1] - mark) <= near * mark * (1 if tried < TRIES else 2) or tried >= 2 * TRIES):
            return best
        low, high = (form, high) if score < min(mark, ceiling) else (low, form)
        guess = form + (mark - score) / max(mark, score) * (3 if score < mark or form > 0 else 1.5)
        form = round(guess if low < guess < high else (low + high) / 2, 2)
        while form in runs:
            form = round(form - 0.01 if form > -1 else 1.0, 2)
    raise ValueError(f"{player} scores over {ceiling:g}, or nothing, in any form at {event.name}")


def balanced(name: str, event_id: str) -> CareerEvent:
    """Return an event of the named career with new forms, and with the scores that its medals' runs then get."""
    content = plain_content()
    career = content.careers[name]
    event, (marks, near) = career.events[event_id], marks_for(content, career, event_id)
    form, medals, ceiling = dict[str, float](), list[Medal](), inf
    for medal, mark in reversed(list(zip(event.medals, marks, strict=True))):
        form[medal.by], score = form_for(content, event, medal.by, min(mark, ceiling), near, ceiling)
        medals, ceiling = [Medal(medal.by, score), *medals], score / STEP
    lead = next(medal.score for medal in medals if medal.by == event.rival)
    for player in (each for each in event.field if each not in form):
        if _score_in_form(content, event, player, 0.0) > lead / STEP:
            form[player], _ = form_for(content, event, player, ALSO_RAN * lead, 1 - ALSO_RAN + near, lead / STEP)
    return replace(event, medals=tuple(medals), form={player: each for player, each in sorted(form.items()) if each})


def write_event(name: str, event_id: str, event: CareerEvent) -> None:
    file = BASE / "careers" / f"{name}.toml"
    document = tomlkit.parse(file.read_text(encoding="utf-8"))
    table, form = document["events"][event_id], tomlkit.inline_table()
    form.update(event.form)
    table["form"] = form
    for rank, medal in enumerate(event.medals):
        table["medals"][rank]["score"] = medal.score
    file.write_text(tomlkit.dumps(document), encoding="utf-8")
    print(event_id, *(f"{medal.by} {medal.score}" for medal in event.medals), sep=", ", flush=True)


def set_medals(workers: Workers, only: Sequence[str]) -> None:
    """Balance the named events, or every event if none is named, and write the results into the base pack."""
    careers = plain_content().careers
    events = {key: event for career in careers.values() for key, event in career.events.items()}
    for key in only:
        look_up("event", events, key)
    for name, career in careers.items():
        jobs = {key: workers.submit(balanced, name, key) for key in career.events if key in only or not only}
        for key, job in jobs.items():
            write_event(name, key, job.result())
