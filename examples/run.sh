#!/bin/sh
# Runs one submission, in the way that its ending calls for. Add a line for each further language.
case $1 in
  *.c | *.cpp) exec "${1%.*}" ;;
  *.py) exec python3 "$1" ;;
  *.java) exec java "$1" ;;
  *.js) exec node "$1" ;;
  *.sh) exec sh "$1" ;;
  *) echo "run.sh has no line for $1" >&2; exit 2 ;;
esac
