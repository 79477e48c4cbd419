"""Fitting the networks of the recipe, in PyTorch."""
