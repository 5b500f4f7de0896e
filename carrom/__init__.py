"""Carrom: a game to play in the browser, and the physics, rules and bot behind it."""

from carrom._bot.bot import Bot
from carrom._engine.simulate import simulate, simulate_many
from carrom._equipment.physics import Physics
from carrom._equipment.seat import Seat
from carrom._equipment.shot import IllegalShot, Shot
from carrom._game.game import Game
from carrom._play import play
from carrom._position.position import Position
from carrom.rules._facts import Team

__all__ = [
    "Bot",
    "Game",
    "IllegalShot",
    "Physics",
    "Position",
    "Seat",
    "Shot",
    "Team",
    "play",
    "simulate",
    "simulate_many",
]
