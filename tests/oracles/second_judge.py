"""A contest's arithmetic, typed afresh from IYYF's workbook in exact fractions. It imports nothing of the product."""

from fractions import Fraction


def judge(sheet, technical_weight, evaluation_weight, drop_extremes=False):
    """`sheet` is {player: (nets by seat, marks by category then seat, stops, discards, detaches)}.

    Returns {player: (technical, final, place)}.
    """

    def average(numbers):
        numbers = sorted(numbers)
        if drop_extremes and len(numbers) > 5:
            numbers = numbers[1:-1]
        return Fraction(sum(numbers)) / len(numbers)

    seats = range(len(next(iter(sheet.values()))[0]))
    leader = [max(row[0][seat] for row in sheet.values()) for seat in seats]
    totals = {}
    for player, (nets, marks, stops, discards, detaches) in sheet.items():
        te = average([Fraction(technical_weight * nets[s], leader[s]) if leader[s] > 0 else 0 for s in seats])
        fe = sum(average(row) * Fraction(evaluation_weight, 10 * len(marks)) for row in marks)
        totals[player] = (te + fe - stops - 3 * discards - 5 * detaches, te, fe)
    return {
        player: (own[1], own[0], 1 + sum(other > own for other in totals.values())) for player, own in totals.items()
    }
