"""This module says in words how a match stands, what the last turn did, and what the next one has to do."""

from components.definitions.content import Content
from components.definitions.rules import Round
from game.contest.matches import Match, MatchTurn
from game.scoring.scores import shown_score
from game.scoring.wording import in_words
from game.storage.people import FIRST_NAME


def _does(name: str, verb: str) -> str:
    """Return a name with a verb that agrees with it, as in "You lead" and "Ada leads"."""
    return f"{name} {verb}" if name == FIRST_NAME else f"{name} {verb}{'es' if verb.endswith('ch') else 's'}"


def whose(name: str) -> str:
    """Return a name as a possessive for the middle of a sentence, as in "your" and "Ada's"."""
    return "your" if name == FIRST_NAME else f"{name}'s"


def figure_of(match: Match, name: str) -> str:
    """Return what a table shows for a player: their letters if those decide the match, or else their points."""
    return (match.letters_of(name) or "no letters") if match.rule.letters else shown_score(match.points[name])


def who_leads(match: Match) -> str:
    places, is_over = match.places(), match.whose_turn is None
    first, *others = places
    verb = _does(first, "win" if is_over else "lead")
    if not others:
        return ""
    if places[others[0]] == 1:
        return "A dead heat" if is_over else "Level"
    if not match.rule.letters:
        return f"{verb} by {shown_score(abs(match.points[first] - match.points[others[0]]))}"
    if match.failures[first] == match.failures[others[0]] and not match.is_out(others[0]):
        return f"{verb} on points" if is_over else "Level on letters"
    return verb


def _flaw_of(turn: MatchTurn, round_: Round, content: Content) -> str:
    """Return in words the first requirement that a turn did not meet."""
    unmet = (it for key, it in round_.required.items() if not it.is_met(turn.card.counts.get(f"required.{key}", 0.0)))
    return next((f"the requirement “{in_words(each, content)}” was not met" for each in unmet), "")


def verdict_on(match: Match, round_: Round, content: Content) -> str:
    """Describe the last turn of a match."""
    (turn, call, outcome), rule = match.judged[-1], match.rule
    name, points, flaw = turn.player, shown_score(turn.points), _flaw_of(turn, round_, content)
    if turn.card.disqualified:
        return f"Disqualified: {name}."
    if outcome == "repeated":
        return f"{_does(name, 'repeat')} an earlier call, so it does not count."
    if outcome == "no-call":
        return f"There is no call: {flaw if turn.tricks else 'no trick was landed'}."
    if call is None:
        return f"{_does(name, 'make')} the call" + f", with {points} points" * (rule.answer != "match") + "."
    landed = f"{len(call.tricks) - turn.unmatched} of the call's {len(call.tricks)} landed"
    how = [f"{points} against {shown_score(call.points)}"] * (rule.answer != "match") + [landed] * bool(call.tricks)
    if outcome == "answered":
        return f"{_does(name, 'match' if rule.answer == 'match' else 'beat')} the call: {', and '.join(how)}."
    how = [flaw] if flaw and not turn.unmatched else how
    cost = f"{_does(name, 'take')} the letter {match.letters_of(name)[-1:]}" if rule.letters else ""
    return f"{cost or _does(name, 'fall') + ' short'}: {', and '.join(how)}."


def task_of(match: Match, round_: Round) -> str:
    """Say what the next turn has to do."""
    rule, call = match.rule, match.call
    if call is None:
        tricks = f"{rule.tricks} tricks are" if rule.tricks > 1 else "trick is"
        own = "your" if match.whose_turn == FIRST_NAME else "their"
        return f"{_does(str(match.whose_turn), 'call')}: {own} {rule.pick} {tricks} the target."
    name, points, is_plural = str(match.whose_turn), shown_score(call.points), len(call.tricks) > 1
    land = f"land {'these' if is_plural else 'this'}{' in order' * (rule.in_order and is_plural)}:"
    if rule.answer == "match" and call.tricks:
        return f"{name} must {land}"
    if rule.answer == "both" and call.tricks:
        return f"{name} must beat {points} and {land}"
    task = f"{name} must beat {points}." if rule.letters else f"{_does(name, 'answer')} a call of {points}."
    bonus = sum(each.each for each in round_.scores.values() if each.count == "matched")
    return task + (f" Each of these is worth {bonus:g} more:" if bonus else " The call was:") * bool(call.tricks)
