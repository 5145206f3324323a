"""What importing a module adds to the time of importing NumPy.

usage: import_time.py FILE MODULE COMMAND     (FILE is not read; COMMAND is the built logitude)
"""

import sys
import time
from importlib import import_module
from pathlib import Path

sys.path.insert(0, str(Path(sys.argv[3]).parents[1] / "python"))
import_module("numpy")
start = time.perf_counter()
import_module(sys.argv[2])
print("seconds:", time.perf_counter() - start, file=sys.stderr)
print("estimate")
