"""Finding the rules that answer a player's question."""

from ruleloom.rule_search.search import FoundRule, find_rules

__all__ = ["FoundRule", "find_rules"]
