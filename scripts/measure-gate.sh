#!/usr/bin/env bash
# Runs the speed gate of `waterjug bench` on the solvers in benches/gate, and counts its exit codes.
# Usage: measure-gate.sh WATERJUG [RUN_COUNT]
set -euo pipefail
waterjug=$(realpath "$1")
run_count=${2:-20}
sources=$(realpath "$(dirname "$0")/../benches/gate")
temporary_directory=$(mktemp -d)
trap 'rm -rf "$temporary_directory"' EXIT
cd "$temporary_directory"

cp "$sources/bfs.py" .
cc -O2 -o unchanged "$sources/bfs.c"
cc -O2 -o twice -DREPEAT_COUNT=2 "$sources/bfs.c"
cc -O2 -o quadratic -DIS_QUADRATIC=1 "$sources/bfs.c"

# measure_gate LABEL OLD_ARGS NEW_ARGS
measure_gate() {
  local code_counts=(0 0 0 0 0) max_seconds=0 code
  for _ in $(seq "$run_count"); do
    SECONDS=0 code=0
    "$waterjug" bench --solver "old=$2" --solver "new=$3" --baseline old --max-slowdown 1.5 \
      --out run --overwrite >output.txt 2>&1 || code=$?
    code_counts[code]=$((code_counts[code] + 1))
    max_seconds=$((SECONDS > max_seconds ? SECONDS : max_seconds))
  done
  echo "$1: ${code_counts[0]} passed and ${code_counts[1]} failed of $run_count, in at most $max_seconds s"
}

for version in unchanged twice quadratic; do
  measure_gate "C, $version" "--batch -- ./unchanged" "--batch -- ./$version"
  measure_gate "Python, $version" "--python bfs.py:solve_unchanged" "--python bfs.py:solve_$version"
done
