"""The folded panels of help."""

from carrom._bot.bot import LEVELS
from carrom.rules._ruleset import Ruleset


def _fold(title: str, *items: str) -> str:
    listed = "".join(f"<li>{item}</li>" for item in items)
    return f"<details><summary>{title}</summary><ul>{listed}</ul></details>"


HOW_TO_PLAY = _fold(
    "How to play",
    "<b>Place.</b> Press the striker, or anywhere on your lit baseline, and drag sideways.",
    "<b>Shoot.</b> Drag anywhere else, away from your target like a slingshot, and let go. "
    "A longer pull hits harder.",
    "<b>Changed your mind?</b> Bring the pull back to where it began, or press <kbd>Esc</kbd>.",
    "<b>Finer aim.</b> Turn on “Aim, then shoot” in Settings, and nudge by 0.1°.",
    "<b>Keys.</b> <kbd>←</kbd> <kbd>→</kbd> place, <kbd>A</kbd> <kbd>D</kbd> aim, <kbd>Q</kbd> "
    "<kbd>E</kbd> aim in big steps, <kbd>↑</kbd> <kbd>↓</kbd> set the power, <kbd>Enter</kbd> "
    "shoots. Hold <kbd>Shift</kbd> for fine steps. <kbd>Esc</kbd> skips a stroke.",
)

_BASICS = "The breaker plays white. Pocket a coin of your colour and you shoot again."
_RULES = {
    "CASUAL": (
        _BASICS,
        "Once you have pocketed a coin you may pocket the queen. <b>Cover</b> her with a coin of "
        "your own in the same stroke or the next, or she comes back.",
        "Pocketing the striker is the only <b>foul</b>. What you pocketed with it comes back, and "
        "so does a penalty coin; if you have none down yet, you owe it.",
        "Nobody finishes before the queen is covered: a last coin comes back until she is.",
        "Clear your coins to win the board. You score one for each coin that your opponent has "
        "left, and 3 if you covered the queen and had under 22 points.",
    ),
    "STRICT": (
        _BASICS,
        "Once you have pocketed a coin you may pocket the queen. <b>Cover</b> her with a coin of "
        "your own in the <i>next</i> stroke, or she comes back.",
        "Four things are <b>fouls</b>: pocketing the striker, pocketing an opposing coin, touching "
        "no coin, and pocketing your last coin before the queen. Your coins from that stroke come "
        "back, and so does a penalty coin; if you have none down yet, you owe it.",
        "Clear your coins to win the board. You score one for each coin that your opponent has "
        "left, and 3 if you covered the queen.",
    ),
    "ICF": (
        _BASICS,
        "The breaker may turn the rack, and has three tries to touch it. The striker may also sit "
        "squarely on a red base circle.",
        "Once you have pocketed a coin you may pocket the queen. <b>Cover</b> her with a coin of "
        "your own in the same stroke or the next, or she comes back.",
        "Pocketing the striker is the <b>foul</b>, and costs a coin. If one of yours fell too it "
        "comes back, but you shoot again. The other side places whatever coins come back.",
        "Pocket your last coin before the queen, or your opponent’s last coin, and you lose the "
        "board at once.",
        "You score one for each coin that your opponent has left, and 3 if you covered the queen "
        "and had under 22 points: 12 at most. The leader after eight boards wins the game, and a "
        "match is the best of three.",
    ),
}


def rules_in_force(rules: Ruleset) -> str:
    target = f"A game goes to {rules.target} points, and the break alternates."
    return _fold("The rules in force", *_RULES[rules.name], target)


READING = (
    _fold(
        "Tips",
        "<b>Aim at the ghost spot.</b> A coin leaves along the line from the striker’s centre "
        "through its own. Put the guide’s faint circle right behind it, as seen from the pocket.",
        "<b>Don’t overhit.</b> The striker is heavier than a coin, and follows a hard, straight "
        "shot into the pocket. Half power crosses the board with plenty to spare.",
        "<b>Use the cushions.</b> Reach a coin behind your baseline by way of the far cushion.",
        "<b>Plan the queen.</b> Leave an easy coin beside a pocket, to be her cover.",
    )
    + _fold(
        "About the bot",
        "For each of its coins and each pocket it finds the ghost spot. It plays those shots out "
        "on the engine that moves your coins, asks the same judge, and takes the best.",
        *(
            f"<b>{name.title()}</b> tries up to {level.shots} shots, and a soft one strays by "
            f"about {level.hand.soft_aim:g}°."
            for name, level in LEVELS.items()
        ),
        "Its hand shakes more when it hits harder. Hard allows for that, by replaying its best "
        "shots with its own tremor. Champion has the same hand, and also plays for position.",
    )
    + _fold(
        "About carrom",
        "Carrom comes from South Asia, and is a favourite in India, Pakistan, Bangladesh and "
        "Sri Lanka.",
        "The International Carrom Federation, founded in 1988, runs world championships.",
        "Its board is 74 cm square, with pockets 4.45 cm across. A coin is 3.18 cm across and "
        "weighs 5.5 g; the striker is 4.13 cm and 15 g. This board has the same sizes.",
    )
)
