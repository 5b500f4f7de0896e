"""The physics: exact, event-driven, and vectorised across shots.

`slide` is how a disc moves, `contact` when it next touches something, `impact` what that does,
and `loop` runs the three to the end of a stroke. `motion` reads the result back, for a `stroke`
or for `free` discs.
"""
