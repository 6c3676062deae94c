"""Exits 0 if standard input is a count and that many numbers."""

import re
import sys

text = sys.stdin.buffer.read().decode("latin-1")
if not re.fullmatch(r"[1-9]\d*\n[1-9]\d*( [1-9]\d*)*\n", text):
    sys.exit("expected a count and a line of positive numbers")
count, *numbers = map(int, text.split())
if not (count == len(numbers) and 2 <= count <= 10_000 and max(numbers) <= 10**9):
    sys.exit("the count or a number is out of range")
