"""The Report sheet: where a board was won or lost."""

from functools import lru_cache
from html import escape

from carrom._equipment.seat import Seat
from carrom._pictures.report import comparison_svg
from carrom._text import say, sentences
from carrom._ui.page.page import Page
from carrom._ui.page.panel import Widget, paragraphs
from carrom._ui.session.activities.base import Action
from carrom._ui.session.activities.review import Reviewing
from carrom._ui.session.sheets import Sheet
from carrom.coach._appraisal import Appraisal
from carrom.coach._report import MOST_COSTLY, Analysis, both_strokes


def contents(page: Page) -> list[Widget]:
    session, panel, reporting = page.session, page.panel, page.session.reporting

    def found() -> Analysis:
        assert reporting.analysis is not None  # the page starts it as this sheet opens
        return reporting.analysis

    def seats() -> dict[Seat, str]:
        names = session.names
        people = [seat for seat, who in names.sitters.items() if who.bot is None]
        return {seat: names.seat(seat) for seat in dict.fromkeys([*people, found().seat])}

    @lru_cache(maxsize=1)
    def top(analysis: Analysis) -> str:
        if analysis.is_whole:
            return analysis.lead_svg() + paragraphs(
                [*analysis.summary(), analysis.most_missed_in_words()]
            )
        working = say("report.working", done=len(analysis.appraisals), strokes=len(analysis.own))
        return analysis.lead_svg() + paragraphs([working])

    @lru_cache(maxsize=1)
    def best(analysis: Analysis) -> str:
        if not (analysis.is_whole and analysis.best):
            return ""
        played, _ = both_strokes(analysis.best)
        words = escape(analysis.best_in_words(analysis.best))
        return f"<p><b>{words}</b></p>{comparison_svg(None, played)}"

    def costly(place: int) -> Widget:
        def appraisal(analysis: Analysis) -> Appraisal | None:
            return next(iter(analysis.costliest[place:]), None) if analysis.is_whole else None

        @lru_cache(maxsize=1)
        def card(analysis: Analysis) -> str:
            if (it := appraisal(analysis)) is None:
                return ""
            first, *rest = analysis.cost_in_words(it)
            words = f"<p><b>{escape(first)}</b> {escape(sentences(rest))}</p>"
            return words + comparison_svg(*both_strokes(it))

        def try_again() -> None:
            if it := appraisal(found()):
                activity = Reviewing(it.play, session.navigator.current, it.play.move.seat)
                page.leave_sheet_for(activity, Sheet.REPORT)

        button = panel.button(say("button.try_it_again"), try_again)
        box = panel.box("stack", panel.html("report", lambda: card(found())), button)
        return panel.when(lambda: appraisal(found()), box)

    def drill() -> list[Action]:
        missed = found().most_missed if found().is_whole else None
        if not (missed and session.allows(Sheet.PRACTICE)):
            return []
        label = say("drill.suggested", name=say(f"drill.name.{missed[0]}"))
        return [Action(label, page.closing(lambda: session.practising.drill(missed[0])))]

    whose = panel.choice(
        say("report.whose"),
        seats,
        lambda: found().seat,
        lambda seat: session.report_on(found().plays, seat),
    )
    return [
        panel.when(lambda: len(seats()) > 1, whose),
        panel.html("report", lambda: top(found())),
        *page.buttons(drill, 1),
        *map(costly, range(MOST_COSTLY)),
        panel.html("report", lambda: best(found())),
        panel.html("quiet", say("report.method")),
    ]
