"""The search that decides whether a log is legal.

Scorers leave steps out: a forced pass, a swap that was declined, a choice that later events reveal. A *filling* is one
way to put those unwritten steps back, and a log is legal if some filling makes every written event legal. The search
reads the log once and keeps the *frontier*: the positions that some filling of the entries so far leads to. For each
event it passes unwritten steps from every position, tries the event wherever it arrives, and merges equal results.

Take a game in which Ann rolls, may roll again or silently decline, and then Bob rolls:

    entry         the event is tried where...     frontier afterwards
    Ann roll 3    Ann must roll: fits             [Ann may roll again]
    Bob roll 5    Ann may roll again: refused     [Bob may roll again]
                  Ann has declined: fits
    Cy roll 2     Bob may roll again: refused     []
                  Bob has declined: refused

An empty frontier means that no filling allows the event, so it is illegal. The frontier is ordered, with the filling
that takes each event at its earliest step first. That one *counts*: it gives the scores. The others take over only if a
later event rules it out. Hidden pieces do not widen the frontier, since a position records what is known of them.

A `?` in an event splits the search into *worlds*, with one frontier for each value that it could have. If the worlds
end with different scores, the missed detail mattered. The scorer's checks (`Score: ...`) never steer the search: they
are compared at the step where the next event is taken, and a mismatch is noted in the position.

    walker        single steps from a position, the first position, and the budget of steps
    cursor        the search itself, fed one entry at a time; all code that follows a log calls it
    score_checks  compares the scorer's checks with a position
    follower      drives a cursor through a whole log, handling illegal events and rulings
    late_start    turns a `From:` block into the positions at which a stretch of the log begins
    fast_path     follows only the filling that counts, which is enough for a log without errors
    legal_moves   lists what may be written next
"""
