"""A scorer who follows a simulated game, and writes each event into the ready-made sheet where a person would."""

import csv
import io
from itertools import groupby

from ruleloom.loading import load_game
from ruleloom.play.simulate import Simulation
from ruleloom.printing import Request
from ruleloom.printing.documents.scoresheet import score_sheet
from ruleloom.printing.job import Job
from ruleloom.printing.spreadsheet import score_spreadsheet
from ruleloom.referee.box_validation import lay_out

NAMES = {"en": ["Ann Lee", "Bo", "Cy", "Émile", "Kim"], "zh-Hant": ["阿明", "小華", "Cy", "大有", "美玲"]}


def blank_rows(request):
    return list(csv.reader(io.StringIO(score_spreadsheet(request, "csv").decode("utf-8-sig"))))


class Scorer:
    """`rows` is the filled sheet. With `short`, names are cut to the key's bold letters and forced steps left out."""

    def __init__(self, game, players, variant=None, language="en", seed=1, short=False, edition=None):
        game = load_game(game)
        request = Request(game, "scoresheet", [language], variant=variant, edition=edition)
        self.rows, self.labels = blank_rows(request), blank_rows(request._replace(languages=["en"]))
        board = "pond" if variant else None
        self.setup = lay_out(game.settings(players, variant, edition), "practice", board)
        self.names, self.say, self.short = NAMES[language][:players], game.voice(language).say, {}
        if short:
            listed = [name for _, names in score_sheet(Job(request)).key.names for name in names]
            self.short = {self.say(name.value): "".join(bold for bold, _ in name.pieces) for name in listed}
        played = Simulation(self.setup, seed)
        _, totals, winners = self.setup.machine.outcome(played.last)
        self.totals = dict(zip(self.names, totals, strict=True))
        for label, value in (("Box", "practice"), ("Board", board)):
            for row, column in self.find(label):
                self.rows[row][column + 1] = value
        seats = [cell.column for cell in self.cells_of(request, "Players")[1:]]
        for label, values in (("Players", self.names), ("Result", totals)):
            for column, value in zip(seats, values, strict=False):
                self.rows[self.row(label)][column] = str(value)
        for seat in winners:
            self.rows[self.row("Winner")][seats[seat]] = "x"
        self.request = request
        record = {"francis-drake": self.voyage, "duck-duck-go": self.round, "reversi": self.board}[game.id]
        for counters, events in groupby(played.played, lambda event: event.counters):
            record(*counters, events=[self.event(event) for event in events])

    def cells_of(self, request, label):
        return score_sheet(Job(request)).grid.rows[self.row(label)].cells

    def event(self, played):
        move = played.move
        _, *details = map(self.say, self.setup.phrase(move.verb, move.details, self.names).values)
        id = self.setup.rules["verbs"][move.verb]["id"]
        return id, move.who, [self.short.get(detail, detail) for detail in details], played.forced, move.details

    def find(self, label, below=0):
        rows = list(enumerate(self.labels))[below:]
        return [(row, column) for row, cells in rows for column, text in enumerate(cells) if text == label]

    def row(self, label, below=0):
        return self.find(label, below)[0][0]

    def write(self, row, column, *words):
        text = " ".join(filter(None, words))
        self.rows[row][column] += f", {text}" if self.rows[row][column] else text

    def word(self, verb):
        return self.setup.game.voice(self.request.languages[0]).text(f"verb.{verb}")

    def under(self, heading, seat, top, *words):
        row, column = self.find(heading, top)[0]
        self.write(row + 1 + seat, column, *words)

    def order(self, heading, seats, top):
        for place, seat in enumerate(dict.fromkeys(seats), 1):
            self.under(heading, seat, top, str(place))

    def voyage(self, number, events):
        top, boxes, turns, last = self.row(f"Voyage {number}"), {}, {}, None
        discs = {seat: [] for seat in range(len(self.names))}
        names, sailed = ["hind", "1", "2", "3", "4", "ghost"], []
        for verb, seat, details, forced, values in events:
            if verb in ("street", "galleons", "troops", "frigates"):
                (row, column), at = self.find(verb, top)[0], boxes.get(verb, 0)
                boxes[verb] = at + 1
                down, right = (at // 6, at % 6 * 2) if verb == "street" else (0, at)
                self.write(row + down, column + 1 + right, *details)
            elif verb in ("visit", "sail"):
                turns[seat] = turns.get(seat, 0) + 1
                at_once = verb == "sail" and last == ("take", seat) and self.setup.settings.edition == "rulebook"
                if not (self.short and forced) and not (at_once and forced):
                    self.under(f"visit {turns[seat]}", seat, top, *details or [self.word(verb)])
            elif verb in ("roll", "take"):
                self.under(f"visit {turns[seat]}", seat, top, self.word(verb), *details)
            elif verb in ("look", "swap", "spy", "shift"):
                self.write(self.row("look", top), 1, self.names[seat][0], self.word(verb), *details)
            elif verb == "mission":
                self.under(f"mission {names[values[0]]}", seat, top, details[1])
                discs[seat] = sorted([*discs[seat], values[0]])
            elif verb != "disc":
                if verb != "home" or last not in (("attack", seat), ("trade", seat), ("skip", seat)):
                    turns[seat] = discs[seat].pop(0)
                word = "" if verb == "attack" or (self.short and details) else self.word(verb)
                self.under(f"attack {names[turns[seat]]}", seat, top, word, *details)
            if verb == "sail":
                sailed.append(seat)
            last = verb, seat
        self.order("Turn order", [seat for verb, seat, *_ in events if verb in ("visit", "sail")], top)
        governor = self.say(self.setup.game.member("Kind", 10))
        for verb, seat, details, *_ in events:
            if verb == "visit" and details == [self.short.get(governor, governor)] and (at := sailed.index(seat)):
                sailed[at - 1 : at + 1] = seat, sailed[at - 1]
        self.order("Sailing order", sailed, top)

    def round(self, number, events):
        if not number:
            starts = [(seat, details) for verb, seat, details, *_ in events if verb == "start"]
            self.order("Starting order", [seat for seat, _ in starts], 0)
            for at, (seat, details) in enumerate(starts):
                heading = "start" if self.find("start") else f"start {at // len(self.names) + 1}"
                self.under(heading, seat, 0, *details)
            for verb, seat, details, *_ in events:
                if verb == "bid":
                    self.under("bid", seat, 0, *details)
                elif verb != "start":  # a token that is used before the first round
                    self.under(heading, starts[-1][0], 0, self.names[seat], self.word(verb), *details)
            return
        if not self.find(f"Round {number}"):  # a second sheet
            at = self.row(f"Round {number - 1}") + 1
            label = self.setup.game.voice(self.request.languages[0]).text("counter.round", n=number)
            self.labels.insert(at, [f"Round {number}"])
            self.rows.insert(at, [label] + [""] * (len(self.rows[0]) - 1))
        row, headings = self.row(f"Round {number}"), self.labels[self.row("No.")]
        moves = [column for column, text in enumerate(headings) if text.startswith("move")]
        column, last = None, None
        for verb, seat, details, _, values in events:
            name = self.names[seat][0] if self.short else self.names[seat]
            if verb == "card":
                heading = f"card {seat + 1}" + (f" {'ab'[values[0]]}" if details[1:] else "")
                self.write(row, headings.index(heading), details[-1])
                column, last = moves[0] - 1, None
                continue
            if verb in ("release", "dog", "flip"):
                column = headings.index("dog")
            elif column is not None and column < moves[-1] and seat != last:
                column += 1
            word = "" if verb == "move" else self.word(verb)
            if column is None and "turn" not in headings:
                self.rows[row - 1][-1] += f", {name} {word} {' '.join(details)}"
            else:
                self.write(row, column or headings.index("turn"), name, word, *details)
            last = seat

    def board(self, events):
        for number, cell in enumerate((details[0] for _, _, details, *_ in events if details), 1):
            self.rows[self.row("a") + int(cell[1])][1 + "ABCDEFGH".index(cell[0].upper())] = str(number)
