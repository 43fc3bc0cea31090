"""Prints what example.py assumes of gravsim.h, as C that compiles only if it is true."""
from ctypes import Structure, sizeof

import example

for name, value in vars(example).items():
    if name.startswith("GS_"):
        print(f"VALUE({name}, {value});")
    elif isinstance(value, type) and Structure in value.__bases__:
        print(f"SIZE({name}, {sizeof(value)});")
        for member, kind in getattr(value, "_fields_"):
            print(f"MEMBER({name}, {member}, {getattr(value, member).offset}, {sizeof(kind)});")
