"""Readers that turn each corpus into the same annotated utterances."""
