"""Converts files to 26.2 with Nucleation, in its own interpreter. The argument lists the jobs."""

import json
import sys

from nucleation import Schematic

for source, version, target in json.loads(sys.argv[1]):
    schematic = Schematic.load_from_file(source)
    schematic.convert_to_data_version(4903, version)
    schematic.save_to_file(target)
