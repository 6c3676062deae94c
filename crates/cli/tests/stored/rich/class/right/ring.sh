main() { :; }
ring() { case $1$2$3 in 123) say 0 ;; 231) say 1 ;; 312) say 2 ;; *) say -1 ;; esac; }
