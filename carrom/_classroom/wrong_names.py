"""Signs a pupil out, or moves work from a wrong name, and says whose any late work then is."""

from dataclasses import replace

from carrom._classroom.classroom import Classroom
from carrom._classroom.records import Pupil, Retired, Sender


def sign_out(classroom: Classroom, pupil: Pupil) -> None:
    _retire(classroom, pupil, is_signed_out=True)


def move_this_period(classroom: Classroom, *moves: tuple[Pupil, Pupil]) -> int:
    """From one pupil to another. Gives how many answers and predictions there were."""
    if any(pupil.id == to.id for pupil, to in moves):
        raise ValueError("Choose two different pupils")
    period, to_of = classroom.period, {pupil.id: to.id for pupil, to in moves}
    done = [{k: it.during(period.id) for k, it in pupil.works.items()} for pupil, _ in moves]
    for (pupil, _), works in zip(moves, done, strict=True):
        for part in classroom.parts_of(pupil):
            classroom.take_out(part.id, works)
    for (_, to), works in zip(moves, done, strict=True):
        classroom.put_in(to.id, {key: it for key, it in works.items() if it})
    _follow_earlier_moves(classroom, to_of)

    others = (it for it in classroom.periods.values() if it.id != period.id)
    came_before = {id_ for it in others for id_ in it.present}
    for pupil, to in moves:
        # A name that was first taken in this period was taken by the wrong pupil.
        is_new = came_before.isdisjoint(it.id for it in classroom.parts_of(pupil))
        _retire(classroom, pupil, is_new, period.id, to.id)
    rows = (classroom.row_of(it).id if it in classroom.pupils else it for it in period.present)
    present = (to_of.get(row, id_) for row, id_ in zip(rows, period.present, strict=True))
    classroom.keep(replace(period, present=tuple(dict.fromkeys(present))))
    return sum(len(it) for works in done for it in works.values())


def _follow_earlier_moves(classroom: Classroom, to_of: dict[str, str]) -> None:
    """What is still on its way to one of these pupils goes on with the rest of their work."""

    def followed(it: Retired) -> Retired:
        if it.period != classroom.period.id or it.moved_to not in classroom.pupils:
            return it
        return it._replace(moved_to=to_of.get(classroom.row_of(it.moved_to).id, it.moved_to))

    for pupil in list(classroom.pupils.values()):
        if (retired := tuple(map(followed, pupil.retired))) != pupil.retired:
            classroom.keep(replace(pupil, retired=retired))


def _retire(
    classroom: Classroom, pupil: Pupil, is_signed_out: bool, period: str = "", moved_to: str = ""
) -> None:
    parts = classroom.parts_of(pupil)
    phones = tuple(dict.fromkeys(phone for it in parts for phone in it.phones))
    for part in parts:
        retired = *part.retired, Retired(phones, is_signed_out, period, moved_to)
        if is_signed_out:
            retired = tuple(it._replace(is_signed_out=True) for it in retired)
            part = replace(part, phones=(), has_joined=False)
        classroom.keep(replace(part, retired=retired))


def owner(classroom: Classroom, sender: Sender, period: str) -> Pupil | None:
    """Whose the work is that it did in this period, or None if nobody knows."""
    retired = sender.retired
    if retired and retired.period == period and retired.moved_to in classroom.pupils:
        return classroom.pupils[retired.moved_to]
    return None if retired and retired.is_signed_out else classroom.pupils[sender.pupil.id]


def own_row(classroom: Classroom, sender: Sender) -> Pupil:
    """For a signed-out phone's work, which may not be that of the next to have the name."""
    id_ = f"{sender.handle.replace('~', '-')}-{sender.source}"
    if id_ not in classroom.pupils:
        row = classroom.add_in_doubt(f"{sender.pupil.name} (signed out)", id_)
        classroom.keep(replace(row, has_joined=True))  # so that its name alone does not open it
    return classroom.pupils[id_]
