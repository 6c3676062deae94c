"""Exits 0 if standard input is one number from 1 to 1000."""

import re
import sys

text = sys.stdin.buffer.read().decode("latin-1")
if not re.fullmatch(r"([1-9]\d{0,2}|1000)\n", text):
    sys.exit("expected one number from 1 to 1000")
