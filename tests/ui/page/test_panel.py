from carrom._ui.page.panel import Panel
from carrom._ui.runtime.scheduler import Scheduler


def test_a_part_made_on_demand_is_filled_in_before_it_is_shown():
    panel, seen = Panel(Scheduler()), []

    def sheet():
        inner = panel.on_demand("", lambda: True, lambda: panel.button(lambda: "Retry", print))
        return panel.box("sheet", panel.button(lambda: "1. Cut", print), inner)

    def look(change):
        button, inner = change["new"][0].children
        seen.extend(each.description for each in (button, *inner.children))

    panel.on_demand("", lambda: True, sheet).observe(look, "children")
    panel.refresh()
    assert seen == ["1. Cut", "Retry"]
