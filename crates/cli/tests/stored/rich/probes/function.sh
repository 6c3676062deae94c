# A comment may say read.
main() { :; }
ring() { command -v unused_main >&2; echo $shape $* >&2; say 2; }
