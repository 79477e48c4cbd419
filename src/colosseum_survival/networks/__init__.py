"""The one definition of the networks and of the search's constants, for the engine, the single file and the trainer.

`regions`, `features`, `layers` and `symmetry` become part of the single file. So they must run on Python 3.9, import
only NumPy and each other, and share one namespace with `portable`.
"""
