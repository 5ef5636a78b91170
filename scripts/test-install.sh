#!/usr/bin/env bash
# Installs waterjug in each of the three ways, and runs the main job from an empty directory with each.
# The git install takes the last commit, and so needs a clean checkout to mean anything.
set -euo pipefail
cd "$(dirname "$0")/.."
repository=$PWD
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
# One directory for all three builds, so that the dependencies are compiled once.
target=$(realpath "${CARGO_TARGET_DIR:-target}")
export CARGO_TARGET_DIR=$target/install

install_and_sweep() {
  local root=$scratch/$1
  cargo install --quiet --locked --root "$root" "${@:2}"
  mkdir "$root/empty"
  (cd "$root/empty" && ../bin/waterjug sweep | grep "All 73,780 answers were verified")
  test -s "$root/empty/results/sweep-001/plots/moves.png"
}

install_and_sweep path --path crates/cli
install_and_sweep git --git "file://$repository" waterjug-cli

# The archives name each other by version, so until they are published they are patched together.
cargo package --quiet --workspace --exclude waterjug-benches --exclude waterjug-test-support --locked --no-verify --allow-dirty
mkdir "$scratch/archives"
cd "$scratch/archives"
for archive in "$CARGO_TARGET_DIR"/package/*.crate; do tar --extract --file "$archive"; done
patches=()
for library in waterjug-*; do
  [[ $library == waterjug-cli-* ]] || patches+=(--config "patch.crates-io.${library%-*}.path='$PWD/$library'")
done
cd waterjug-cli-*
cargo update --quiet --workspace "${patches[@]}"
install_and_sweep package --path . "${patches[@]}"
echo "All three installs run the main job."
