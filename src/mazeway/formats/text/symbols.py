"""What symbols usually mean. The structure of a maze decides whatever these leave open."""

WALLS = {*"#▒█▓■⬛", "wall"}
FLOORS = {*".·░□⬜", "floor", "path", "empty", "open"}
LIKELY_WALLS = ("%", "1", "X", "W", "x", "w", "-1")
"""Each is the wall if nothing earlier is there; in other dialects they mean other things."""

MARKER_PAIRS = (("Ss", "EeGgFf"), ("Aa", "Bb"), ("Pp", "EeGgFf"))
STARTS = {*"SsAaPp", "start"}
GOALS = {*"EeGgFfBb", "goal", "end", "exit", "finish"}
LIKELY_STARTS = "@^>oOIiRrMm0🙂😀🐭🟢🟩"
LIKELY_GOALS = "*XxTtDd$!9🧀🏁🚩🔴🟥"

ARROWS = set("<>^v←→↑↓⇦⇨⇧⇩")
