"""Boards, trees and plots, for the terminal and as pictures. Import each from its module: some are slow to load."""
