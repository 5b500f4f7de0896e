"""The measuring lab, with no browser. These tests send what its scripts would."""

import io
import json
from pathlib import Path

import av
import ipywidgets
import numpy as np
import pytest

from carrom._ui.runtime import lifetime
from carrom._ui.runtime.lifetime import parts_of
from carrom._ui.runtime.scheduler import TIMER
from carrom.lessons import measure, measure_lab
from carrom.lessons._exercises import in_notebook
from carrom.lessons._in_a_page import LiveCode
from carrom.lessons._measuring_lab.clips import clips_in, result_of
from carrom.lessons._tracking.film import EXAMPLE
from tests.lessons.clips import slide, slide_table

SAMPLE = (Path(__file__).parents[1] / "samples/clips-v1.json").read_text("utf-8")


class Pupil:
    def __init__(self, lab=None):
        code = "from carrom.lessons import *\nmeasure_lab()"
        self.lab = lab or LiveCode([(0, code)]).widget(0, 0)
        self.video, self.kept, self.posted = self.lab._film._video, self.lab._kept.widget, []
        self.video.send = self.lab._files.send = lambda content, _=None: self.posted.append(content)

    def shown(self, widget=None):
        for part in getattr(widget or self.lab, "children", ()):
            if "carrom-hidden" not in part._dom_classes:
                yield part
                yield from self.shown(part)

    @property
    def text(self):
        return " ".join(it.value for it in self.shown() if isinstance(it, ipywidgets.HTML))

    @property
    def record(self):
        return json.loads(self.kept.record)

    @property
    def result(self):
        return result_of(clips_in(self.record))

    def control(self, label):
        return next(it for it in self.shown() if getattr(it, "description", None) == label)

    def press(self, *labels):
        for label in labels:
            self.control(label).click()

    def paste(self, table, condition=None):
        self.press("Paste a table")
        self.control("Your table").value = table
        if condition is not None:
            self.control("Condition").value = condition
        return self

    def say(self, kind, *buffers, to=None, **fields):
        (to or self.video)._handle_custom_msg({"type": kind, **fields}, list(buffers))

    def restore(self, text, had=""):
        self.say("restore", to=self.kept, text=text, had=had, turn=1)
        return self


def test_two_conditions_are_pooled_and_compared():
    me = Pupil()
    for seed, (friction, condition) in enumerate([(0.1, "dry"), (0.1, "Dry "), (0.07, "<powder>")]):
        me.paste(slide_table(friction, seed), condition)
    assert "dry (2 clips)" in me.text
    assert "“&lt;powder&gt;” minus “dry”: -0.0" in me.text
    assert "probably real" in me.text
    me.press("Remove")
    me.paste(slide_table(0.1, 5), "<powder>")
    assert "cannot tell if there is a difference" in me.text
    assert me.result.startswith("dry: friction 0.")
    assert [it["condition"] for it in me.record["clips"]] == ["dry", "Dry", "<powder>"]


def test_a_table_that_is_pasted_over_another_is_a_new_clip_and_an_edit_is_not():
    me = Pupil().paste(first := slide_table(0.1))
    me.control("Your table").value = second = slide_table(0.07, 1)
    me.control("Your table").value = trimmed = "\n".join(second.splitlines()[:-12])
    assert [it["table"] for it in me.record["clips"]] == [first, trimmed]


@pytest.mark.parametrize(
    ("control", "slip"),
    [
        ("Your table", slide_table(0.1) + "\n" + slide_table(0.1, 3)),
        ("Your table", slide_table(0.1).splitlines()[0]),
        ("Unit", "mm"),
    ],
)
def test_a_clip_that_a_slip_has_spoilt_comes_back_when_another_is_pasted_over_it(control, slip):
    me = Pupil().paste(slide_table(0.1))
    me.control(control).value = slip
    assert "Not measured" in me.text
    me.control("Your table").value = slide_table(0.07, 1)
    first, _ = me.record["clips"]
    assert (first["table"], first["unit"], first["outcome"]) == (slide_table(0.1), "", "fits")


def test_a_spoilt_table_is_kept_when_another_is_pasted_over_it_after_a_reload():
    before = Pupil().paste(slide_table(0.1))
    before.control("Your table").value = spoilt = slide_table(0.1) + "v"
    me = Pupil().restore(before.kept.record)
    me.press("Show the table")
    me.control("Your table").value = other = slide_table(0.07, 1)
    assert [it["table"] for it in me.record["clips"]] == [spoilt, other]


def test_the_example_never_comes_back_as_the_pupil_s_own():
    code = f"from carrom.lessons import *\nmeasure_lab({slide_table(0.1)!r})"
    me = Pupil(LiveCode([(0, code)]).widget(0, 0))
    for table in ("t x", slide_table(0.07, 1)):
        me.control("Your table").value = table
    assert [it["table"] for it in me.record["clips"]] == [slide_table(0.07, 1)]


def test_a_table_that_is_pasted_over_another_has_its_condition_and_unit():
    me = Pupil().paste(slide_table(0.1), "dry").paste(slide_table(0.07), "powder")
    me.control("Show").index = 0
    me.control("Unit").value = "m"
    me.control("Your table").value = slide_table(0.1, 1)
    assert [me.record["clips"][2][it] for it in ("condition", "unit")] == ["dry", "m"]
    rows = slide(np.arange(25) / 30) * [1, 100, 100]
    lines = (" ".join(map(str, row)) for row in rows)
    me.control("Your table").value = "\n".join(["t x(cm) y(cm)", *lines])
    assert me.lab.found.friction.value == pytest.approx(0.1, rel=0.03)


def test_a_trimmed_table_that_is_made_whole_again_is_one_clip():
    me = Pupil().paste(whole := slide_table(0.1))
    for table in ("\n".join(whole.splitlines()[:11]), whole):
        me.control("Your table").value = table
    assert [it["table"] for it in me.record["clips"]] == [whole]


def test_two_tables_with_the_same_long_rest_are_two_clips():
    rest = "".join(f"\n{n / 30:.5f} 0.58716 0.44037" for n in range(40, 90))
    me = Pupil().paste(slide_table(0.1) + rest)
    me.control("Your table").value = slide_table(0.1, 1) + rest
    assert len(me.record["clips"]) == 2


def test_the_teacher_is_told_of_clips_that_disagree():
    me = Pupil().paste(slide_table(0.1)).paste(slide_table(0.1, 1))
    assert "poor" not in me.result
    assert "a fit is poor" in me.paste(slide_table(0.07)).result


def test_a_clip_that_is_refused_is_kept_and_one_that_is_removed_can_be_put_back():
    me = Pupil().paste(slide_table(0.1)).paste("t x\n0 1\n1 2")
    assert "Not measured: the track is too short" in me.text
    assert me.result.endswith("not measured (1 clip)")
    me.press("Remove", "Remove")
    assert me.record["clips"] == []
    me.press(*["Put back the clip that was removed"] * 2)
    assert me.record["clips"][0]["table"] == slide_table(0.1)


def test_the_box_takes_a_table_and_never_a_file_s_name(tmp_path):
    (path := tmp_path / "clip.txt").write_text(slide_table(0.1))
    assert measure_lab(slide_table(0.1)).found.friction == measure(path).friction
    assert measure_lab(str(path)).found is None


def test_a_file_is_opened_and_saved_as_a_table_in_metres():
    me = Pupil()
    me.press("Paste a table")
    me.say("piece", slide_table(0.1).encode("utf-16"), to=me.lab._files, name="a.txt")
    me.press("Save the table")
    assert measure(me.posted[-1]["text"]).friction.value == pytest.approx(0.1, rel=0.02)
    me.say("piece", EXAMPLE.read_bytes(), to=me.lab._files, name="a.mp4")
    assert "a.mp4 is a video" in me.text
    assert len(me.record["clips"]) == 1


def test_there_is_room_for_twenty_clips():
    me = Pupil()
    for _ in range(20):
        me.paste("t x")
    me.press("Paste a table")
    assert "room for 20 clips" in me.text
    me.say("opened", name="a", width=540, height=620, seconds=2)
    assert me.video.marks == {}  # before any work is spent on it


def test_the_sample_opens_and_stays_as_it_is():
    me = Pupil().restore(SAMPLE)
    assert "powder (1 clip)" in me.text
    assert me.lab.found.friction.value == pytest.approx(0.07, rel=0.03)
    assert me.lab.found.friction.error > 0.001  # its table says that it is from a video
    assert (me.record, me.kept.heard) == (json.loads(SAMPLE), 1)
    assert len(me.paste(slide_table(0.1)).record["clips"]) == 3


def test_a_record_that_was_left_before_its_fit_gets_its_result():
    unfinished = [it | {"outcome": "", "result": {}} for it in json.loads(SAMPLE)["clips"]]
    me = Pupil().restore(json.dumps(json.loads(SAMPLE) | {"clips": unfinished}))
    assert "powder: friction 0.07" in me.result


def test_another_tab_s_change_leaves_what_is_newer_here():
    me, (first, second) = Pupil().restore(SAMPLE), json.loads(SAMPLE)["clips"]
    me.control("Condition").value = "newer"
    me.paste(slide_table(0.1), "unheard")
    me.say("opened", name="a", width=540, height=620, seconds=2)
    me.restore(json.dumps(me.record | {"clips": [second]}), had=f"{first['id']} {second['id']}")
    assert [it["condition"] for it in me.record["clips"]] == ["newer", "unheard"]
    assert "Drag the four rings" in me.video.marks["hint"]


@pytest.mark.logs_errors
def test_a_fit_that_fails_spoils_only_its_own_clip(monkeypatch):
    me = Pupil()
    with monkeypatch.context() as patch:
        patch.setattr("carrom.lessons._measuring_lab.entries.measuring", lambda _: 1 / 0)
        assert "the fit failed with ZeroDivisionError" in me.paste(slide_table(0.2)).text
    assert me.paste(slide_table(0.1)).result.endswith("(1 clip); not measured (1 clip)")


@pytest.mark.parametrize("damage", [{"version": 2}, {"clips": 3}, {"clips": [{"table": 1}]}])
def test_a_record_that_cannot_be_read_is_left_as_it_is(damage):
    me = Pupil().restore(json.dumps(json.loads(SAMPLE) | damage)).paste(slide_table(0.1))
    assert "earlier clips cannot be opened" in me.text
    assert (me.kept.record, bool(me.lab.found)) == ("", True)


@pytest.fixture
def run_cell(tmp_path, monkeypatch):
    """In a new kernel."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("JPY_SESSION_NAME", "9.ipynb")
    Path("9.ipynb").write_text('{"cells": []}')

    def run(*texts, cell="abc"):
        in_notebook._kept.cache_clear()
        run = str(np.random.default_rng().random())
        monkeypatch.setattr(lifetime, "running_cell", lambda: (cell, run))
        return [Pupil(measure_lab(it)) for it in texts or [""]]

    yield run
    in_notebook._kept.cache_clear()


def test_in_a_notebook_each_lab_keeps_its_own_clips(run_cell):
    _, second = run_cell("", "")
    second.paste(slide_table(0.1))
    assert [bool(it.lab.found) for it in run_cell("", "")] == [False, True]
    assert run_cell(cell="other")[0].lab.found is None
    Path(".9.ipynb.answers").unlink()
    Path("9.ipynb").write_text(json.dumps({"cells": [{"outputs": [second.kept.output]}]}))
    assert run_cell("", "")[1].lab.found == second.lab.found


def test_a_table_that_is_put_in_the_code_is_not_hidden_by_what_was_kept(run_cell):
    run_cell(slide_table(0.1))[0].paste(slide_table(0.2))
    assert len(run_cell(slide_table(0.1))[0].lab._entries.listed) == 2
    lab = run_cell(slide_table(0.05))[0].lab
    assert [round(it.found.friction.value, 2) for it in lab._entries.listed] == [0.05, 0.2]


def test_in_a_notebook_the_game_has_the_pooled_board_and_is_kept_for_coming_back():
    me = Pupil(measure_lab()).paste(slide_table(0.1)).paste(slide_table(0.12))
    me.press("Play a game on this board")
    (game,) = (it for it in parts_of(me.lab) if hasattr(it, "game"))
    assert game.physics.friction == pytest.approx(0.11, abs=0.003)
    me.press("Back to the lab", "Play a game on this board")
    assert game in me.shown()


class Filming(Pupil):
    """The example clip is open, and Track has been pressed."""

    def __init__(self, seconds=2.2):
        self.due = []
        token = TIMER.set(lambda _, fire: self.due.append(fire))
        super().__init__()
        TIMER.reset(token)
        self.say("opened", name="a", width=540, height=620, seconds=seconds, is_the_example=True)
        self.press("Track")
        self.asked = self.posted[-1]

    def send(self, kind, *buffers, **fields):
        self.say(kind, *buffers, **{"run": self.asked["run"]} | fields)
        return self.wait()

    def wait(self):
        while self.due:
            self.due.pop(0)()
        return self

    def play(self, frames=None, pace=1):
        with av.open(EXAMPLE) as video:
            for frame in list(video.decode(video=0))[:frames]:
                picture = frame.to_image().resize(self.asked["size"], box=self.asked["box"])
                picture.save(file := io.BytesIO(), "JPEG", quality=90)
                self.send("frame", file.getvalue(), time=frame.time * pace)
        return self


def test_a_video_shows_its_progress_and_then_a_track_that_can_be_mended():
    assert '<progress value="0.5' in Filming().play(35).text
    me = Filming().play().send("ended")
    assert me.lab.found.friction.value == pytest.approx(0.07, rel=0.03)
    assert [kind for kind, _ in me.video.marks["lines"]] == ["striker", "coin", "outline"]

    def row():
        return me.wait().record["clips"][0]["table"].splitlines()[2 + 30].split(",")

    me.control("Frame").value = 30
    before, (_, _, x, y) = row(), me.video.marks["handles"][1]
    assert me.video.marks["time"] == pytest.approx(1)
    me.press("Drop this frame")
    assert row() == ["1.00000", "", "", "", ""]
    me.say("move", handle=1, x=x + 1, y=y)
    assert row()[1:3] == ["", ""]
    assert np.array(row()[3:], float) == pytest.approx(np.array(before[3:], float), abs=0.015)
    assert len(me.record["clips"]) == 1
    me.press("Undo the last change", "Undo the last change")
    assert row() == before


def test_a_new_video_has_no_slow_motion_and_shows_no_other_clip_s_result():
    me = Filming().play().send("ended")
    me.press("Mark again")
    me.control("Slow motion").value = 4
    me.say("opened", name="b", width=540, height=620, seconds=2)
    assert me.control("Slow motion").value == 1
    me.say("tap", x=5, y=5)
    me.control("The board's side (cm)").value = "740"
    me.press("Track")
    assert "from 20 to 300 cm" in me.text
    me.say("opened", name="a", width=540, height=620, seconds=2, is_the_example=True)
    me.press("Track")
    me.asked = me.posted[-1]
    assert "±" not in me.play(3).send("ended").text


def test_tracking_again_replaces_its_clip_unless_it_is_from_another_start():
    me = Filming(seconds=5).play().send("ended")
    for start, count in ((0.1, 1), (2.5, 2)):
        me.press("Mark again")
        me.control("Start").value = start
        me.press("Track")
        me.asked = me.posted[-1]
        assert len(me.play().send("ended").record["clips"]) == count


def test_a_mended_track_outlives_tracking_again_and_is_not_pooled_with_the_new_one():
    me = Filming().play().send("ended")
    me.press("Drop this frame", "Next", "Drop this frame")
    mended = me.wait().record["clips"][0]["table"]
    me.press("Mark again", "Track")
    me.asked = me.posted[-1]
    clips = me.play().send("ended").wait().record["clips"]
    assert [it["table"] == mended for it in clips] == [True, False]
    assert [it["condition"] for it in clips] == ["simulated (mended)", "simulated"]
    assert "Put back" not in str([getattr(it, "description", "") for it in me.shown()])


def test_a_track_that_was_set_aside_is_no_condition_to_compare_with():
    me = Pupil()
    for seed, condition in enumerate(["dry (mended)", "dry", "powder"]):
        me.paste(slide_table(0.1, seed), condition)
    assert (me.text.count(" minus "), "“powder” minus “dry”:" in me.text) == (1, True)


def test_a_track_that_was_trimmed_in_the_box_outlives_a_mend():
    me = Filming().play().send("ended")
    me.press("Show the table")
    box = me.control("Your table")
    box.value = trimmed = "\n".join(box.value.splitlines()[:-10])
    me.press("Drop this frame")
    assert [it["table"] == trimmed for it in me.wait().record["clips"]] == [True, False]


def test_a_table_that_takes_an_emptied_track_s_place_closes_the_video():
    me = Filming().play().send("ended")
    me.press("Show the table")
    for table in ("", slide_table(0.1)):
        me.control("Your table").value = table
    assert me.lab._film.stage == "closed"
    assert [it["table"] for it in me.wait().record["clips"]] == [slide_table(0.1)]


def test_a_table_that_is_emptied_beside_the_example_can_be_put_back():
    code = f"from carrom.lessons import *\nmeasure_lab({slide_table(0.1)!r})"
    me = Pupil(LiveCode([(0, code)]).widget(0, 0))
    me.paste(own := slide_table(0.07)).control("Your table").value = ""
    me.press("Put back the clip that was removed")
    assert [it["table"] for it in me.record["clips"]] == [own]


def test_pooling_leaves_the_error_that_all_videos_share():
    me = Pupil()
    for seed in range(12):
        me.paste("carrom-track 1\n" + slide_table(0.1, seed))
    error = result_of(clips_in(me.record)).split()[3]
    assert 0.0008 < float(error) < 0.0012  # and not 0.0018 / √12
    assert f"± {error}</td>" in me.text


@pytest.mark.parametrize(
    ("kind", "buffers", "cause"),
    [
        ("broken", [], "the video is damaged"),
        ("stalled", [], "has stopped playing"),
        ("ended", [], "too short: it has 3 frames"),
        ("frame", [b"no JPEG"], "a frame that cannot be decoded"),
    ],
)
def test_a_video_that_fails_says_why_and_adds_no_clip(kind, buffers, cause):
    me = Filming().play(3).send(kind, *buffers, time=1)
    assert cause in me.text
    assert (me.posted[-1], me.kept.record) == ({"type": "stop"}, "")


def test_a_video_that_does_not_say_its_length_is_stopped_at_the_limit():
    assert "too long: it lasts 16 s" in Filming(seconds=0).play(10, pace=120).text


def test_frames_that_come_after_stop_are_ignored():
    me = Filming().play(3)
    me.press("Stop", "Track")
    assert me.play(3).lab._film.trail.frames == []
