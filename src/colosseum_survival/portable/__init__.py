"""The player that the course's rules allow: Python integers and NumPy, in one file once exported.

The modules in `export.MODULES` become that file. They must run on Python 3.9, import only `time`, NumPy and each
other, and share one namespace.
"""
