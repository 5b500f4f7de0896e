"""A table of each condition's pooled clips, and how the conditions differ."""

from html import escape

from carrom.lessons._measuring.measure import Measurement, constants_of, pool
from carrom.lessons._measuring_lab.clips import counted
from carrom.lessons._measuring_lab.entries import EXAMPLE, MENDED, SIMULATED


def comparison_of(groups: dict[str, list[Measurement]]) -> str:
    """HTML: each condition's clips pooled, and each later condition against the first."""
    if sum(map(len, groups.values())) < 2:
        return ""
    pooled = {condition: pool(each) for condition, each in groups.items()}
    heads = "".join(
        f'<th scope="col">{escape(counted(n, len(it)))}</th>' for n, it in groups.items()
    )
    columns = list(map(constants_of, pooled.values()))
    rows = (
        f'<tr><th scope="row">{name}</th>{"".join(f"<td>{it[name]}</td>" for it in columns)}</tr>'
        for name in columns[0]
    )
    own = [it for it in pooled if it not in (SIMULATED, EXAMPLE) and not it.endswith(MENDED)]
    lines = [_difference(own[0], later, pooled) for later in own[1:]]
    for condition, found in pooled.items():
        name = f"{condition.capitalize()}: " if condition else ""
        lines += [name + it for it in found.misfits if len(groups[condition]) > 1]
    table = f"<table><tr><td></td>{heads}</tr>{''.join(rows)}</table>"
    return table + "".join(f"<p>{escape(it)}</p>" for it in lines)


def _difference(first: str, later: str, pooled: dict[str, Measurement]) -> str:
    change = pooled[later].friction - pooled[first].friction
    names = " minus ".join(
        f"“{it}”" if it else "the clips with no condition" for it in (later, first)
    )
    verdict = "That is over two errors, so the difference is probably real."
    if abs(change.value) <= 2 * change.error:
        verdict = "That is within two errors, so these clips cannot tell if there is a difference."
    return f"Friction, {names}: {change}. {verdict}"
