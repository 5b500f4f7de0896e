import asyncio
from contextvars import ContextVar

from carrom._ui.plumbing.runner import Runner
from tests.helpers import run_to_end


def test_background_work_and_its_answer_keep_the_kernel_s_context():
    parent, runner = ContextVar("parent", default=None), Runner()

    async def ask():
        seen = asyncio.get_running_loop().create_future()
        parent.set("the message being handled")
        runner.guarded(runner.in_background)(
            parent.get, lambda result: seen.set_result({result.result(), parent.get()})
        )
        return await asyncio.wait_for(seen, 10)

    assert run_to_end(ask()) == {"the message being handled"}
