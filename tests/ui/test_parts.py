from carrom._ui.page.parts import Panel, box
from carrom._ui.plumbing.runner import Runner


def test_a_part_made_on_demand_is_filled_in_before_it_is_shown():
    panel, seen = Panel(Runner()), []

    def drawer():
        inner = panel.on_demand(lambda: True, lambda: panel.button(lambda: "Retry", print))
        return box("drawer", panel.button(lambda: "1. Cut", print), inner)

    def look(change):
        button, inner = change["new"][0].children
        seen.extend(each.description for each in (button, *inner.children))

    panel.on_demand(lambda: True, drawer).observe(look, "children")
    panel.refresh()
    assert seen == ["1. Cut", "Retry"]
