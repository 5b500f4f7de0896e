"""The kernel of the site's pages, with no browser."""

import json

import comm
import pytest

from carrom._site.kernel import Kernel


@pytest.fixture
def ask(monkeypatch):
    monkeypatch.setattr(comm, "create_comm", comm.create_comm)
    sent = []
    kernel = Kernel(lambda text, buffers: sent.append(json.loads(text)))

    def ask(kind, **content):
        sent.clear()
        header = {"msg_id": "1", "msg_type": kind, "session": "page"}
        kernel.receive(json.dumps({"header": header, "content": content}), [])
        assert {it["parent_header"]["msg_id"] for it in sent} == {"1"}
        assert sent[-1]["content"] == {"execution_state": "idle"}
        return {it["header"]["msg_type"]: it["content"] for it in sent}

    return ask


def test_a_cell_shows_its_last_widget_which_then_hears_the_page(ask):
    said = ask("execute_request", code="import ipywidgets; it = ipywidgets.IntSlider(); it")
    id_ = said["display_data"]["data"]["application/vnd.jupyter.widget-view+json"]["model_id"]
    assert said["comm_open"]["comm_id"] == id_
    ask("comm_msg", comm_id=id_, data={"method": "update", "state": {"value": 7}})
    said = ask("execute_request", code="print(it.value); last = it")
    assert said["stream"]["text"] == "7\n"
    assert "display_data" not in said


def test_a_cell_s_error_is_told_and_the_next_cell_runs(ask):
    error = ask("execute_request", code="1 / 0")["error"]
    assert (error["ename"], error["evalue"]) == ("ZeroDivisionError", "division by zero")
    assert ask("execute_request", code="print(2)")["stream"]["text"] == "2\n"
