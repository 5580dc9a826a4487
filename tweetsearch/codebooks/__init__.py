"""Codebooks: a person codes a few tweets, a model codes the rest, and a random check corrects it.

Only what people did is stored. The model's codes are computed and cached like a search's themes,
so they follow every import, removal and undo with no step of their own.
"""
