say() { echo own >&2; echo $1; }
method_of() { echo method $* >&2; say 2; }
ring() { :; }
