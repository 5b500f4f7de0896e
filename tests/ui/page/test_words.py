import pytest

from carrom import Game, Position, Seat, simulate
from carrom._engine.stroke import discs_of
from carrom._ui.session import names
from carrom._ui.storage.documents import Settings
from carrom.puzzles import PUZZLES
from tests.helpers import seated
from tests.ui.storage_model import Browser
from tests.ui.tab import Tab


@pytest.mark.parametrize(
    ("name", "other", "parts"),
    [
        ("Champion (East)", "Champion (West)", ["Champion ", "(East)"]),
        ("Mohammed Abdul Rahman", "Mohammed Abdul Rahim", ["Mohammed Abdul ", "Rahman"]),
        ("Venkataramanan", "Venkataramaiah", ["Venkatarama", "nan"]),
        ("Venkataramanan", "Venkatarama", ["Venkatarama", "nan"]),
        ("रामचन्द्रप्रसाद", "रामचन्द्रप्रकाश", ["रामचन्द्रप्र", "साद"]),
        ("रामचन्द्रमूर्ति", "रामचन्द्रमोहन", ["रामचन्द्र", "मूर्ति"]),
        ("سید مصطفیٰ حسین بخاری", "سید مصطفیٰ حسن بخاری", ["سید مصطفیٰ ", "حسین بخاری"]),
        ("عبدالحفیظ صدیقی", "عبدالحفیض صدیقی", ["عبدا", "لحفیظ صدیقی"]),  # not within a joined run
        ("Priyadarshini", "Anand", ["Priyadarshini"]),
    ],
)
def test_a_long_name_is_parted_where_it_begins_to_differ(name, other, parts):
    spans = "".join(f"<span>{part}</span>" for part in parts)
    assert names.markup(names.marked(name, [other])) == f"<bdi>{spans}</bdi>"


def test_a_tamil_name_is_parted_and_cut_between_whole_letters():
    parted = names.markup(names.marked("ஸ்ரீலக்ஷ்மி", ["ஸ்ரீலக்ஷணா"]))
    assert parted == '<bdi><span lang="ta">ஸ்ரீல</span><span>க்ஷ்மி</span></bdi>'
    long = "அ" * 22 + "க்ஷா"
    assert Settings(names=(long, "அ" * 23 + "கௌ", "", "")).names[:2] == ("அ" * 22, "அ" * 23)


def test_a_name_cannot_bring_marks_or_markup_of_its_own():
    assert names.markup(names.marked("\u2069<b>\u2063", [])) == "&lt;b&gt;"


def test_two_friends_of_one_name_go_by_their_seats():
    tab = Tab(opponent="friend")
    tab.scheduler.guarded(tab.session.options.choose)(names=("Sam", "", "Sam", ""))
    assert tab.session.names.seat(Seat.NORTH) == "Sam (North)"


@pytest.mark.parametrize(
    ("coins", "top"), [([], "89"), ([(0, -0.32)], "73"), ([(0, -0.32), (0.1, -0.2)], None)]
)
def test_the_placing_tip_hides_no_coin(coins, top):
    game = Game(position=Position([(0, 0), *coins], [(0.1, 0)], (-0.1, 0)))
    tips = Tab(Browser(game=seated(game, north="easy").to_json())).classed("tips")[0].value
    assert f"top: {top}." in tips if top else "Slide" not in tips


def test_puzzle_9_s_solution_does_as_its_tip_says():
    puzzle = PUZZLES[8]
    stroke = simulate(puzzle.position, puzzle.solution[0])
    cushion, hit = stroke.events[:2]
    assert (cushion.kind, cushion.y < -0.3, discs_of(stroke)[hit.other]) == (
        "cushion",
        True,
        "black",
    )
    assert "own cushion, and glance off a black" in puzzle.tip


def test_a_page_with_no_board_takes_no_shot_and_leaves_the_saved_game_alone():
    tab = Tab(opened=False)
    tab.model.read()
    tab.sync().keys("Enter", "Enter").sync()
    assert (tab.control("Shoot").disabled, tab.game.history, tab.browser) == (True, (), {})
    assert "Your break" in tab.open().status


def test_a_warning_that_comes_before_the_board_stays():
    tab = Tab(Browser(game="{"), opened=False)
    tab.model.read()
    assert "cannot be read" in tab.sync().open().text("notice")
