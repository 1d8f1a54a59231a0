"""One reader for each thing on a host. They change nothing, and run on Python 3.5.

probe.py, survey.py and doctor.py put them together. A reader that takes `root` reads the tree below that folder.
The records that they return are declared in plugin_utils/model/, which only the type checker imports from here.
"""
