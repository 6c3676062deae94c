{
    echo "run with: $*"
    echo "built with: $(cat "${0%/*}/words")"
    echo "kept:" $(ls "${0%/*}")
    echo "greeting: $GREETING"
} >&2
exit 1
