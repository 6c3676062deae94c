echo a thread died >&2
