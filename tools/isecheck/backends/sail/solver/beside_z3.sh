# Runs Sail beside one Z3 that answers all its questions: beside_z3.sh Z3 SAIL ARGUMENT...
# Sail starts Z3 anew for each constraint, and Z3 takes far longer to start than to answer.
export ISECHECK_Z3="$1"
shift
mkfifo questions answers || exit 126
# It ends when Sail does, at the end of its input.
"$ISECHECK_Z3" -in -t:1000 <questions >answers 2>/dev/null &
exec 8>questions 9<answers
rm questions answers
"$@"
status=$?
# Otherwise Z3 would be an orphan, whose time nobody counts.
exec 8>&- 9<&-
wait
# A death by a signal must reach the caller as one.
[ $status -le 128 ] || kill -$((status - 128)) $$
exit $status
