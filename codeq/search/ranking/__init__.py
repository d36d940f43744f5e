"""Ranks files by how well they answer some words."""

from codeq.search.ranking.ranker import rank

__all__ = ["rank"]
