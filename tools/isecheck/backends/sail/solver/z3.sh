#!/bin/sh
# Stands for Z3 under beside_z3.sh. The third argument is a file with one problem.
trap '' PIPE
problem= answer=
while IFS= read -r line || [ -n "$line" ]; do
  problem="$problem$line
"
done <"$3"
# Not every problem takes its assertions back, so each starts from nothing.
if printf '(reset)\n%s(echo "end")\n' "$problem" >&8; then
  while IFS= read -r line <&9; do
    if [ "$line" = end ]; then
      case $answer in
        *'(error'*) ;;
        sat* | unsat*)
          printf '%s\0%s\0' "$problem" "$answer" >>solver/answered
          printf %s "$answer"
          exit
          ;;
      esac
      break
    fi
    answer="$answer$line
"
  done
fi 2>/dev/null
# Whatever is not a plain answer is left to a Z3 of its own.
exec "$ISECHECK_Z3" "$@"
