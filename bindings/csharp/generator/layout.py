"""Usage: layout.py HEADERS. Prints each struct's C name, C# name or "-", size and offsets."""

import sys

from main import BY_HAND
from names import type_name
from wary_headers import Api

for name, numbers in Api(sys.argv[1]).layouts("cc").items():
    print(name, "-" if name in BY_HAND or name.endswith("_def") else type_name(name), *numbers)
