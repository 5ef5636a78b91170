#!/usr/bin/env bash
# Builds waterjug for Windows and runs it under Wine: the tests, the main job, a merge and some checks.
# It needs the target x86_64-pc-windows-gnu, and Debian's gcc-mingw-w64-x86-64, wine, wine64 and
# wine64-preloader. Without the last, Wine now and then fails to start a program.
# With WINDOWS_PYTHON set to a python.exe, it also checks solvers that are written in Python.
set -euo pipefail
cd "$(dirname "$0")/.."
repository=$PWD
scratch=$(mktemp -d)
export WINEPREFIX=$scratch/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml='
trap 'wineserver --kill || true; rm -rf "$scratch"' EXIT

cargo build --quiet --locked --target x86_64-pc-windows-gnu --bin waterjug --examples
built=$(realpath "${CARGO_TARGET_DIR:-target}/x86_64-pc-windows-gnu/debug")

# Wine's first start makes its directory. The server then stays, so that each command starts quickly.
mkdir "$WINEPREFIX"
wineserver --persistent
wineboot --init >/dev/null 2>&1

# Rust's library gets its random numbers from a function that Wine 8 lacks.
x86_64-w64-mingw32-gcc -shared -o "$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll" -x c - -ladvapi32 <<'C'
#include <windows.h>
#include <ntsecapi.h>
__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE data, SIZE_T size) { return RtlGenRandom(data, size); }
C

BUILT_EXAMPLES=$(winepath --windows "$built/examples") CARGO_TARGET_X86_64_PC_WINDOWS_GNU_RUNNER=wine \
  cargo test --quiet --locked --target x86_64-pc-windows-gnu --tests </dev/null

cd "$scratch"
cp "$built/waterjug.exe" "$built/examples/sample_solver.exe" .

# expect CODE TEXT ARGUMENTS...: waterjug must end with that code, and print that text.
expect() {
  local code=0
  wine waterjug.exe "${@:3}" >output.txt 2>&1 </dev/null || code=$?
  if [[ $code != "$1" ]] || ! grep --quiet --fixed-strings -- "$2" output.txt; then
    cat output.txt
    echo "waterjug ${*:3}: expected exit code $1 and \"$2\", and got exit code $code" >&2
    exit 1
  fi
}

expect 0 "All 73,780 answers were verified" sweep
test -s results/sweep-001/plots/moves.png
expect 0 "verified" sweep --max 10 --algorithms all --no-timing --no-report --out baseline
cmp baseline/results.csv "$repository/results/baseline/results.csv"
expect 0 "No regressions" diff "$repository/results/baseline" baseline
expect 0 "report.html" sweep --max 4 --out 'results\sweep-001' --overwrite

# The quotes keep each pattern from this shell, so that it is waterjug that expands it.
expect 0 "verified" sweep --max 6 --shard 1/2 --out part-1
expect 0 "verified" sweep --max 6 --shard 2/2 --out part-2
expect 0 "verified" merge 'part-*' --out whole

expect 0 "463 of 463 puzzles passed" check --batch --out checked -- sample_solver.exe states
expect 1 "crashed" check --capacities 3,5 --target 4 -- sample_solver.exe states crash

# Unless it is killed with its parent, the program's child writes this file after a second.
expect 1 "timeout" check --capacities 3,5 --target 4 --timeout 0.5 -- sample_solver.exe cost orphan-and-hang survivor
sleep 2
test ! -e survivor

if [[ -n ${WINDOWS_PYTHON:-} ]]; then
  mkdir class
  cp "$repository/examples/jugs.py" class/first.py
  cp "$repository/examples/jugs.py" class/second.py
  expect 0 'class\second.py' check --interpreter "$WINDOWS_PYTHON" --python '{program}:solve' --each 'class\*.py' --out grades
  echo 'print("(0, 0) → (5, 0) → (2, 3)")' >arrows.py
  expect 0 "read as states" check --capacities 5,3 --target 2 -- "$WINDOWS_PYTHON" arrows.py
else
  echo "WINDOWS_PYTHON is not set, so no Python solver was checked."
fi
echo "waterjug runs under Wine."
