echo no room left >&2; exit 1
