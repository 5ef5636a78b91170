#!/usr/bin/env bash
# Tests slurm-sweep.sh on a private single-node Slurm: a sweep with a requeued task must equal a
# single run byte for byte. It needs root and Debian's slurmctld, slurmd, slurm-client and munge.
#
# Usage: test-slurm.sh PATH-TO-WATERJUG
set -euo pipefail

# Namespaces of its own keep the cluster off the machine's network, and end it with this script.
if [[ $$ != 1 ]]; then
  exec unshare --net --uts --pid --fork --kill-child --mount-proc bash "$0" "$@"
fi

WATERJUG=$(realpath "$1")
submit=$(dirname "$(realpath "$0")")/slurm-sweep.sh
work=$(mktemp -d)
export WATERJUG SLURM_CONF=$work/slurm.conf
trap '[[ $? == 0 ]] || tail -n 20 "$work"/*.log "$work"/*/logs/*; rm -rf "$work"' EXIT
cd "$work"

ip link set lo up
# Without a second address, looking up the node's name fails.
ip address add 127.0.0.2/8 dev lo
hostname localhost
mkdir state spool
cat >slurm.conf <<CONF
ClusterName=test
SlurmctldHost=localhost
SlurmUser=root
AuthInfo=socket=$work/munge.socket,cred_expire=5
StateSaveLocation=$work/state
SlurmdSpoolDir=$work/spool
SlurmctldPidFile=$work/slurmctld.pid
SlurmdPidFile=$work/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SlurmdParameters=config_overrides
SchedulerParameters=sched_interval=1,batch_sched_delay=0
NodeName=localhost CPUs=2
PartitionName=jugs Nodes=localhost State=UP
CONF

wait_until() {
  for _ in {1..2400}; do
    if "$@" >/dev/null 2>&1; then return; fi
    sleep 0.1
  done
  echo "error: timed out waiting for: $*" >&2
  return 1
}
node_is_idle() { [[ $(sinfo --noheader --format=%t) == idle ]]; }
queue_is_empty() { [[ -z $(squeue --noheader) ]]; }

mungekey --create --keyfile=munge.key
munged --foreground --force --key-file=munge.key --socket="$work/munge.socket" \
  --pid-file=munge.pid --seed-file=munge.seed >munge.log 2>&1 &
wait_until test -S munge.socket
slurmctld -D >slurmctld.log 2>&1 &
slurmd -D >slurmd.log 2>&1 &
wait_until node_is_idle

if "$submit" 3 refused --partition=none; then
  echo "error: the script passed although sbatch failed" >&2
  exit 1
fi

# Long enough that a task can be requeued while it runs. There is no default partition, so the
# jobs start only if the site's option is passed on.
options=(--max 80 --algorithms "bfs,dfs,ucs,bezout,iddfs")
array=$("$submit" 3 "on cluster" --partition=jugs --array=1-3%2 -- "${options[@]}" | grep -oP 'shards as job \K\d+')
wait_until test -s "on cluster/shard-1/results.csv"
scontrol requeue "${array}_1"
wait_until scontrol update JobId="${array}_1" StartTime=now
wait_until queue_is_empty

"$WATERJUG" sweep "${options[@]}" --no-timing --no-report --out single >single.log 2>&1
grep "continuing after" "on cluster/logs/shard-1.log"
cmp single/results.csv "on cluster/run/results.csv"
cmp single/summary.csv "on cluster/run/summary.csv"
test -s "on cluster/run/report.html"
echo "The Slurm run equals the single run."
