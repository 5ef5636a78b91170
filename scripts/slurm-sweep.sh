#!/usr/bin/env bash
# Submits a sweep to Slurm as an array of shards, with a merge that waits for them.
#
# Usage: slurm-sweep.sh SHARDS DIR [SBATCH OPTION...] [-- SWEEP OPTION...]
#
# The shards and logs go in DIR, and the merged run in DIR/run. Every node must see DIR, the
# current directory and the program: $WATERJUG, or else waterjug on the PATH. A task that is requeued,
# or submitted again by repeating the command, goes on from what it has on disk.
# With --array=1-SHARDS%N among the sbatch options, at most N shards run at once.
set -euo pipefail

fail() {
  echo "error: $*" >&2
  exit 2
}

if [[ $# -lt 2 || ! $1 =~ ^[1-9][0-9]*$ ]]; then
  sed -n '2,9s/^# \{0,1\}//p' "$0" >&2
  exit 2
fi
shards=$1
directory=$2
shift 2

# An --array, in any of sbatch's spellings, is for the shards alone. Both jobs get the other options.
site=()
array=${SBATCH_ARRAY_INX:-}
unset SBATCH_ARRAY_INX
while [[ $# -gt 0 && $1 != -- ]]; do
  case $1 in
    -a | --ar | --arr | --arra | --array)
      [[ $# -gt 1 ]] || fail "$1 needs a value, such as 1-$shards%4"
      array=$2
      shift
      ;;
    --ar=* | --arr=* | --arra=* | --array=*) array=${1#*=} ;;
    -a*) array=${1#-a} ;;
    *) site+=("$1") ;;
  esac
  shift
done
sweep=("${@:2}")

[[ $array =~ ^(1-$shards)?(%[1-9][0-9]*)?$ ]] ||
  fail "--array=$array is not the $shards shards; write --array=1-$shards%N to run N at a time"
array=1-$shards${BASH_REMATCH[2]}

program=$(command -v "${WATERJUG:-waterjug}") ||
  fail "waterjug is not on the PATH; install it, or set WATERJUG to its path"
program=$(realpath "$program")
mkdir -p "$directory/logs"
directory=$(realpath "$directory")
# In the name of a log, Slurm reads % as a placeholder.
logs=${directory//%/%%}/logs

# Prints the new job's number, or fails. `set -e` does not reach into a $(…), hence the `|| return`.
submit() {
  local reply
  reply=$(sbatch --parsable --open-mode=append "$@") || return
  # A site may print a notice first, and the cluster's name after the number.
  [[ ${reply##*$'\n'} =~ ^[0-9]+ ]] && echo "${BASH_REMATCH[0]}"
}

# Saves standard input as a job's script, unless another file has that name.
save_script() {
  if [[ -e $1 || -L $1 ]]; then
    cmp -s - "$1" || fail "$1 is in the way; move it, or choose another directory"
  else
    cat >"$1"
  fi
}

# Each job's script takes its values as arguments, so no option is ever read as shell code.
save_script "$directory/shard.sh" <<'SCRIPT'
#!/usr/bin/env bash
program=$1 directory=$2 shards=$3
"$program" sweep "${@:4}" --threads "${SLURM_CPUS_PER_TASK:-1}" --resume \
  --shard "$SLURM_ARRAY_TASK_ID/$shards" --out "$directory/shard-$SLURM_ARRAY_TASK_ID"
code=$?
# With failed or unverified answers the shard is still whole, and the merge reports them.
[[ $code == 0 || $code == 1 || $code == 4 ]]
SCRIPT

save_script "$directory/merge.sh" <<'SCRIPT'
#!/usr/bin/env bash
program=$1 directory=$2 shards=$3
parts=()
for ((index = 1; index <= shards; index++)); do parts+=("$directory/shard-$index"); done
exec "$program" merge "${parts[@]}" --out "$directory/run" --overwrite
SCRIPT

shards_job=$(submit --job-name=waterjug --requeue --output="$logs/shard-%a.log" "${site[@]}" \
  --array="$array" "$directory/shard.sh" "$program" "$directory" "$shards" "${sweep[@]}") ||
  fail "sbatch did not take the shards; mend what it says above, and repeat the command"
merge_job=$(submit --job-name=waterjug-merge --output="$logs/merge.log" "${site[@]}" \
  --dependency="afterok:$shards_job" --kill-on-invalid-dep=yes "$directory/merge.sh" "$program" "$directory" "$shards") ||
  fail "sbatch took the shards as job $shards_job, but not the merge; repeat the command once that job has ended"
echo "Submitted the shards as job $shards_job and the merge as job $merge_job. The run will be in $directory/run."
