"""Chooses the words for a ruling: one sentence for programs, and short ones for the page."""

from collections import Counter
from collections.abc import Sequence

from carrom._text import in_english, say
from carrom.rules._facts import Award, Colour, Effect, Findings, Judgement, Pocketed, Winner

_AWARD_PARTS = ("queen", "queen_cut_off", "striker", "cap")
# The next stroke puts these out of date.
_PASSING = (Effect.QUEEN_PENDING, Effect.QUEEN_STILL_PENDING, Effect.BREAK_MISSED)


@in_english()
def reason(findings: Findings, again: bool, winner: Winner | None, points: int) -> str:
    """`Ruling.reason`."""
    clauses = [_what_fell(findings.fell)]
    for effect, count in findings.effects:
        if effect == Effect.OWN_COINS_BACK:
            fouls = say("reason.or").join(say(f"reason.foul.{foul}") for foul in findings.fouls)
            key = "reason.is_foul_with_coins" if count else "reason.is_foul"
            clauses.append(say(key, fouls=fouls, count=count))
        else:
            clauses.append(say(f"reason.{effect}", count=count))
    if findings.award:
        ending = say(f"reason.{winner}_wins", count=points, why=_why(findings.award))
    else:
        ending = say("reason.turn_goes_on" if again else "reason.turn_passes")
    text = say("reason.sentence", count=len(clauses), clauses="; ".join(clauses), ending=ending)
    if laws := findings.laws:
        text = say("reason.cited", text=text, count=len(laws), laws=", ".join(laws))
    return f"{text[0].upper()}{text[1:]}."


def _what_fell(fell: Pocketed) -> str:
    counts = {name: getattr(fell, name) for name in ("own", "opponent", "queen", "striker")}
    things = [say(f"reason.thing.{name}", count=n) for name, n in counts.items() if n]
    if not things:
        return say("reason.nothing_fell" if fell.touched else "reason.no_touch")
    if len(things) == 1:
        return say("reason.fell", things=things[0])
    return say("reason.several_fell", things=", ".join(things[:-1]), last=things[-1])


def _why(award: Award) -> str:
    why = say(f"reason.basis.{award.basis}", count=award.coins)
    for name in _AWARD_PARTS:
        if points := getattr(award, name):
            why = say(f"reason.award.{name}", why=why, points=int(points))
    return why


def headline(judgement: Judgement, colour: Colour) -> str:
    """What matters most about a stroke by this colour, in a few words."""
    if fouls := judgement.findings.fouls:
        return say(f"ruling.foul.{fouls[0]}")
    return _drops(judgement.findings.fell, colour)[0]


def details(judgement: Judgement, colour: Colour) -> list[str]:
    """All else that the stroke did."""
    ruling, (fell, fouls, effects, award, laws) = judgement
    other = _other(colour)
    lines = [say(f"ruling.foul.{foul}") for foul in fouls[1:]]
    if not fouls:
        lines += _drops(fell, colour)[1:]
    elif fell.opponent and Effect.ALL_BACK not in dict(effects):
        lines.append(say(f"ruling.stays.{other}", count=fell.opponent))
    for effect, count in effects:
        if effect != Effect.OWN_COINS_BACK:
            lines.append(say(f"ruling.{effect}", count=count))
        elif count:
            lines.append(say(f"ruling.back.{colour}", count=count))
    if award:
        lines += award_lines(award)
    elif fouls and ruling.shoots_again:
        lines.append(say("ruling.shoots_again"))
    if laws:
        lines.append(say("ruling.laws", count=len(laws), laws=", ".join(laws)))
    return lines


def whole_turn(judgements: Sequence[Judgement], colour: Colour) -> tuple[list[str], list[str]]:
    """Of one player's strokes in a row: what dropped and how the turn ended, and all else."""
    *earlier, last = judgements
    effects = Counter[str]()
    for each in judgements:
        effects.update(
            {it: n for it, n in each.findings.effects if each is last or it not in _PASSING}
        )
    fell = (_counts(it.findings.fell, colour) for it in judgements if not it.ruling.foul)
    fouls = [it for it in earlier if it.ruling.foul]  # ICF lets some go on
    given = Counter[str]({_other(colour): sum(it.findings.fell.opponent for it in fouls)})
    leads = [headline(it, colour) for it in fouls] + _dropped(sum(fell, Counter()) + given)
    if points := effects.pop(Effect.POINTS_WON, 0):
        leads.append(say("ruling.points_won", count=points))
    if last.ruling.foul or not leads:
        leads.append(headline(last, colour))
    elif not _counts(last.findings.fell, colour).total():
        leads.append(say("ruling.then_missed"))
    merged = last._replace(findings=last.findings._replace(effects=tuple(effects.items())))
    told = 0 if last.ruling.foul else len(_drops(last.findings.fell, colour)) - 1
    return leads, details(merged, colour)[told:]


def award_lines(award: Award) -> list[str]:
    """Where a board's points come from."""
    lines = [say(f"ruling.basis.{award.basis}", count=award.coins)]
    for name in _AWARD_PARTS:
        if points := getattr(award, name):
            lines.append(say(f"ruling.award.{name}", points=int(points)))
    return lines


def _other(colour: Colour) -> Colour:
    return Colour.BLACK if colour == Colour.WHITE else Colour.WHITE


def _counts(fell: Pocketed, colour: Colour) -> Counter[str]:
    return Counter({"queen": int(fell.queen), colour: fell.own, _other(colour): fell.opponent})


def _dropped(counts: Counter[str]) -> list[str]:
    return [say(f"ruling.dropped.{kind}", count=n) for kind, n in counts.items() if n]


def _drops(fell: Pocketed, colour: Colour) -> list[str]:
    lines = _dropped(_counts(fell, colour))
    return lines or [say("ruling.nothing_dropped" if fell.touched else "ruling.no_touch")]
