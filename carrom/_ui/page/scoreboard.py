"""Each side's name, colour, pocketed coins, dues and score, and the queen's state."""

from html import escape

from carrom._equipment.board import COINS_A_SIDE
from carrom._game.state import Team
from carrom._ui.host.host import Host
from carrom._ui.page import words


def scoreboard(host: Host) -> str:
    state = host.table.shown
    if state.rules is None or state.situation is None:
        return ""
    game = f"Game {len(state.games) + 1} · " if state.rules._games_to_win > 1 else ""
    pending = " carrom-pending" if state.situation.queen == "pending" else ""
    return (
        f'<div class="carrom-cards">{"".join(_card(host, team) for team in Team)}</div>'
        f'<div class="carrom-facts"><span class="carrom-queen-state{pending}">'
        f'<i class="carrom-coin carrom-queen" aria-hidden="true">★</i>'
        f"<bdi>{escape(words.queen_state(host))}</bdi></span>"
        f"<span>{game}Board {state.board_number} · to {state.rules.target}</span></div>"
    )


def _card(host: Host, team: Team) -> str:
    state = host.table.shown
    assert state.situation is not None
    side = state.situation.shooter if team is state.turn else state.situation.opponent
    colour, down = state.colour_of(team), COINS_A_SIDE - side.coins
    coins = "".join(
        f'<i class="carrom-coin carrom-{colour if n < down else "gap"}"></i>'
        for n in range(COINS_A_SIDE)
    )
    dues = f'<b class="carrom-dues">owes {side.dues}</b>' if side.dues else f"{down} in"
    games = " ★" * state.games_won(team) if state.games else ""
    active = " carrom-active" if team is (state.board_winner or state.turn) else ""
    return (
        f'<div class="carrom-card{active}">'
        f'<bdi class="carrom-name">{escape(words.team_name(host, team))}</bdi>'
        f'<span class="carrom-colour"><i class="carrom-coin carrom-{colour}"></i>'
        f"{colour} · {dues}{games}</span>"
        f'<b class="carrom-score">{state.score(team)}<span class="carrom-unseen"> points</span></b>'
        f'<span class="carrom-pocketed" role="img" aria-label="{down} of 9 pocketed">{coins}</span>'
        "</div>"
    )
