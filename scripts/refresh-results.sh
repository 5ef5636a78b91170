#!/usr/bin/env bash
# Makes results/baseline and results/figures again. With "check", it changes nothing, and instead
# fails if a new sweep of the baseline's puzzles has regressed, or if a picture is out of date.
set -euo pipefail
cd "$(dirname "$0")/.."

cargo build --release --locked --package waterjug-cli
waterjug=$(realpath "${CARGO_TARGET_DIR:-target}/release/waterjug")
repository=$PWD
temporary_directory=$(mktemp -d)
trap 'rm -rf "$temporary_directory"' EXIT

# Run in a temporary directory, so that no path of this machine is recorded in run.json.
cd "$temporary_directory"
"$waterjug" sweep --max 10 --algorithms all --no-timing --no-report --out baseline

mkdir pictures
"$waterjug" graph 4 3 --target 2 --format svg > pictures/states.svg
for algorithm in bfs dfs iddfs astar; do
  "$waterjug" graph 4 3 --target 2 --algorithm "$algorithm" --tree --format svg > "pictures/$algorithm.svg"
done
"$waterjug" graph 4 3 --target 2,0 --algorithm bidirectional --tree --format svg > pictures/bidirectional.svg
"$waterjug" graph 5 3 --target 4 --algorithm ucs --tree --format svg > pictures/ucs.svg
"$waterjug" graph 4 3 --target 2 --algorithm greedy --heuristic 'total=abs(A+B-target)' --tree --format svg \
  > pictures/greedy.svg
"$waterjug" solve 5 3 --target 4 --format svg > pictures/bezout.svg

if [[ ${1:-} == check ]]; then
  "$waterjug" diff "$repository/results/baseline" baseline
  for picture in pictures/*; do cmp "$picture" "$repository/results/figures/${picture##*/}"; done
  exit
fi

"$waterjug" sweep --out default
mkdir -p "$repository"/results/{baseline,figures}
cp baseline/* "$repository/results/baseline/"
cp pictures/* "$repository/results/figures/"
"$waterjug" compare 5 3 --target 4 --algorithms bfs,dfs,astar --format html > race.html
node "$repository/crates/visualize/page/screenshot.mjs" race.html "$repository/results/figures/race.png"
cp default/plots/{scaling-time,hardest}.png default/tables/summary.md "$repository/results/figures/"
