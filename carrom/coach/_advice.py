"""Puts a diagnosis in words."""

from carrom._engine.stroke import Stroke
from carrom._equipment.power import power_of
from carrom._equipment.shot import Shot
from carrom._geometry import turn_between
from carrom._text import say, sentences
from carrom.coach._diagnosis import Diagnosis, Fault
from carrom.coach._ways import Way


def advice(diagnosis: Diagnosis, best: Way | None) -> str:
    """The fault and how to mend it. Where it cannot be mended, the `best` pot that was on."""
    if diagnosis.fix:
        return mending(diagnosis)
    if best is None:
        named = "" if diagnosis.fault is Fault.NO_POT else fault_name(diagnosis)
        return sentences([named, say("review.nothing_on")])
    return sentences([fault_name(diagnosis), say(f"review.was_on.{best.kind}")])


def fault_name(diagnosis: Diagnosis) -> str:
    """Nothing where a pot was made that did not count, as the ruling says why."""
    is_told = diagnosis.fault is Fault.NO_POT and diagnosis.stroke.pocketed[1:].any()
    return "" if is_told else say(f"fault.{diagnosis.fault}")


def mending(diagnosis: Diagnosis) -> str:
    """The fault, and in figures what to change, if that pot was on."""
    stroke, fault, fix = diagnosis
    if fix is None:
        return fault_name(diagnosis)
    named = "" if fault is Fault.OFF_TARGET else fault_name(diagnosis)  # the figures say it
    return sentences([named, *_changes(stroke, fix.shot, fault)])


def _changes(stroke: Stroke, fix: Shot, fault: Fault) -> list[str]:
    shot = stroke.shot
    used, needed = (power_of(each.speed, stroke.physics) for each in (shot, fix))
    if fix.offset != shot.offset:
        cm = (fix.offset - shot.offset) * 100
        return [say(f"review.move_{'right' if cm > 0 else 'left'}", cm=abs(cm), needed=needed)]
    if fix.angle == shot.angle % 360:
        return [say("review.same_aim", needed=needed, used=used)]
    degrees = turn_between(shot.angle, fix.angle)
    side = "right" if degrees > 0 else "left"
    lines = [say(f"review.too_far_{side}", degrees=max(abs(degrees), 0.1))]
    if fix.speed == shot.speed:
        return lines
    if fault is Fault.TOO_SOFT or (fault is Fault.FOLLOWED_IN and needed < used):
        return [say("review.would_do", needed=needed), *lines]
    return [*lines, say(f"review.also_too_{'soft' if needed > used else 'hard'}", needed=needed)]
