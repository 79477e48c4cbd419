"""Fitting the recipe's networks to positions."""
