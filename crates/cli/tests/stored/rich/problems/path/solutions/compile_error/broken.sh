#compile echo no good; exit 1
