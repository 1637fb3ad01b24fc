"""Settling a dispute about one event, when nothing has been recorded.

The generated referee needs a whole position, and the right place in `play`. A dispute has neither, so this package runs
the spec's checked statements directly, on a position in which nothing is known. Reading a fact that has no answer yet
raises, and becomes the next question. After each answer the run starts again, so the answers are its only state.

    require captain.crew >= needed      asks "How many crew has Green?", and for what `needed` reads
    captain.crew -= needed              asks nothing: values are worked out only when something reads them

`sites` finds where the verb is on offer, `scene` gives values to the names in reach there, `trial` runs the offer's
statements, and `evaluation` its expressions. `facts` words each question, and `interview` finds its answer.
"""

from ruleloom.disputes.model import Answered, Inquiry, PossibleAnswer, Question, Scored, VariableChange
from ruleloom.disputes.settle import ask

__all__ = ["Answered", "Inquiry", "PossibleAnswer", "Question", "Scored", "VariableChange", "ask"]
