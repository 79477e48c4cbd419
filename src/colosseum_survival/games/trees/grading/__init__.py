"""Marking a learner's alpha-beta: finding a form in which it can be called, testing it, and shrinking a failure."""
