#compile case $* in *--again) ;; *) echo try again; exit 1 ;; esac
cat "${0%/*}/words" >&2
cat
