"""A stranger's game, with a box and views, but no practice box, icons, theme or translation."""

from pathlib import Path

from ruleloom.game.game import Game
from ruleloom.loading import load_game

RULES = """format 1

game orchard "Orchard"
  players 2 to 3

verb pick(basket: Basket, cell: Cell) "pick"
  plain

section all "All"

rule parts "Parts"
  say "Each picks once."

  enum Soil "soil"
    grass "grass"
    tree "old tree"

  enum Fruit "fruit"
    apple "red apple"
    pear "pear"

  board square of Soil from fields

  table Basket "basket" from baskets
    key basket: Word "A short id."
    column worth: Number "Its points."
    column holds: list of Fruit "What is in it."
    column lid: Flag "Whether it has a lid."
    column weight: 1 to 5 known "The lid's weight." when row.lid

  table Price "price" from prices
    key fruit: Fruit "The fruit."
    column coins: 0 to 9 "What it costs."

  each Player has
    spot: Cell

  valid box
    require count(Basket) >= count(Player)
      else "Each player needs a basket."

  play
    for player in Player
      choose by player
        on pick(basket, cell)
          player.spot = cell
          score basket.worth for player

view field "The field" as board
  show picker for player in Player where player.spot is not none
    at = player.spot
    owner = player

view stall "The stall" as table
  show row for basket in Basket
    name "Basket" = basket
    group "Lid" = basket.lid
    holds "Holds" = basket.holds
"""
LOG = "Players: Ann, Bo\nAnn small A1\nBo big A1\n"
BASKETS = "basket,worth,holds,lid,weight,name.en\nsmall,1,red apple pear,no,,\nbig,4,-,yes,2,\nodd,-2,pear,no,,\n"


def orchard(folder: Path, rules: str = RULES) -> Game:
    (folder / "orchard").mkdir(exist_ok=True)
    (folder / "orchard" / "orchard.rules").write_text(rules)
    return load_game(folder / "orchard")


def filled_box(folder: Path, baskets: str = BASKETS) -> Path:
    box = folder / "club"
    (box / "fields").mkdir(parents=True, exist_ok=True)
    (box / "baskets.csv").write_text(baskets, encoding="utf-8")
    (box / "prices.csv").write_text("fruit,coins\napple,1\npear,2\n")
    (box / "fields" / "home.csv").write_text("row,A,B\n1,grass,old tree\n2,grass,grass\n")
    return box
