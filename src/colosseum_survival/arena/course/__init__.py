"""What runs inside a course agent's own process: the loader, and stand-ins for the course's modules.

`check --python` runs this package on the course's Python 3.9, where nothing of ours is installed. So it imports only
NumPy and itself, and restates the little of the rules that it needs.
"""
