"""A bot's turn: it thinks, and is seen to place and aim before it shoots."""

from collections.abc import Callable

from carrom._bot.bot import Bot, think
from carrom._bot.placing import place_to_hurt
from carrom._bot.player import Player, is_ours
from carrom._equipment.board import nearest_offset
from carrom._equipment.pieces import Piece
from carrom._equipment.shot import Shot
from carrom._game.commands import FinishPlacing, Shoot
from carrom._position.position import pieces_of
from carrom._ui.turns import guide
from carrom._ui.turns.animation import sliding_animation
from carrom._ui.turns.own_bot import OwnBot
from carrom._ui.turns.turn import Turn
from carrom._values import Point

_PLACING, _AIMING = 0.5, 0.7  # seconds


class BotController:
    def __init__(self, player: Player) -> None:
        self.player: Bot | OwnBot = player if is_ours(player) else OwnBot(player)

    def take(self, turn: Turn) -> None:
        if turn.is_placing:
            search = place_to_hurt(turn.state, turn.physics)
            turn.scope.run(search, lambda spots: _place_coins(turn, spots))
            return
        waiting = turn.with_striker(nearest_offset(turn.offset, turn.free))
        turn.view.show_pieces(waiting, turn.physics)
        turn.view.show_shapes(guide.lit_baseline(turn.side, turn.free, turn.physics))

        def play(shot: Shot) -> None:
            _slide(turn, waiting, turn.with_striker(shot.offset), lambda: _aim(turn, shot))

        if isinstance(self.player, OwnBot):
            self.player.ask(turn, play)
        else:
            turn.scope.run(think(self.player, turn.log.now), play)


def _aim(turn: Turn, shot: Shot) -> None:
    turn.view.show_pieces(turn.with_striker(shot.offset), turn.physics)
    turn.view.show_shapes(guide.aim_guide(turn.position, shot, turn.physics, turn.side, "full"))
    turn.scope.later(_AIMING * turn.preferences.patience, lambda: turn.send(Shoot(shot)))


def _place_coins(turn: Turn, spots: tuple[Point, ...]) -> None:
    command = FinishPlacing(spots)
    placed = command.run(turn.log.now).state.position.seen_from(turn.viewer)
    _slide(turn, pieces_of(turn.position), pieces_of(placed), lambda: turn.send(command))


def _slide(turn: Turn, start: list[Piece], end: list[Piece], then: Callable[[], None]) -> None:
    animation = sliding_animation(start, end, _PLACING * turn.preferences.patience)
    turn.view.animate(animation, turn.physics, turn.scope.while_live(then))
