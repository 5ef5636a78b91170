"""Starts the adapter, which serves a Python function to waterjug.

waterjug is one executable, so it passes this file to `python -c`, and the modules in `adapter/` as
text in the first line of input, since Windows allows only a short command. All of them must run on
Python 3.8, with only the standard library.
"""

import sys

if sys.version_info < (3, 8):  # noqa: UP036
    sys.exit("this is Python " + sys.version.split()[0])

# The current directory may hold a numbers.py or a json.py, which must not be taken for the library's.
sys.path[:] = [directory for directory in sys.path if directory]

import json
import types

settings = json.loads(sys.stdin.readline())
for name, source in settings["modules"]:
    module = sys.modules[name] = types.ModuleType(name)
    exec(compile(source, name, "exec"), vars(module))
sys.modules["waterjug_server"].serve(settings)
