#!/bin/sh
# Runs a command beside a private one-node Slurm, and stops that Slurm afterwards:
#
#     scripts/slurm.sh go test ./bench -run Slurm
#
# Needs Debian's slurmctld, slurmd, slurm-client and munge. The daemons run as the
# caller, keep all their files in a temporary folder, and listen on loopback only,
# on SLURM_TEST_PORT (default 16817) and the port after it. Its limits are low, for
# tests to meet them: an array's indices end at 4, and the partition "brief" allows 5 minutes.
set -eu
[ $# -gt 0 ] || { echo "usage: $0 COMMAND [ARGUMENT...]" >&2; exit 2; }
PATH=$PATH:/usr/sbin
for program in mungekey munged slurmctld slurmd sbatch; do
	command -v $program >/dev/null || { echo "$0: $program is not installed" >&2; exit 2; }
done

# Told not to listen everywhere, Slurm listens on the address of the host's name.
# Where that is not loopback, the daemons get a host name of their own.
host=$(uname -n)
case $(getent ahostsv4 "$host" || true) in
127.*) ;;
*)
	if [ "$host" = localhost ] || ! unshare --uts true 2>/dev/null; then
		echo "$0: $host is not a loopback address, and only root can work around that" >&2
		exit 2
	fi
	exec unshare --uts sh -c 'hostname localhost && exec "$@"' sh "$0" "$@"
	;;
esac

dir=$(mktemp -d /tmp/packlab-slurm.XXXXXX)
port=${SLURM_TEST_PORT:-16817}
daemons=
export SLURM_CONF="$dir/slurm.conf" PACKLAB_TEST_SLURM=1

# await runs a command until it succeeds, for up to half a minute.
await() {
	for _ in $(seq 150); do
		"$@" && return
		sleep 0.2
	done
	return 1
}
node_is_idle() { [ "$(sinfo --partition=test --noheader --format=%t 2>/dev/null)" = idle ]; }
queue_is_empty() { [ -z "$(squeue --noheader 2>/dev/null)" ]; }

stop() {
	set +e
	[ -e "$dir/up" ] && scancel --me && await queue_is_empty
	for pid in $daemons; do
		kill "$pid" 2>/dev/null && wait "$pid"
	done
	rm -rf "$dir"
}
trap stop EXIT
trap 'exit 130' HUP INT TERM

# start runs a daemon in a session of its own, where Ctrl-C cannot end it before its jobs.
start() {
	setsid "$@" >>"$dir/log" 2>&1 &
	daemons="$! $daemons"
}

chmod 755 "$dir" # munged insists that anyone can reach its socket
mkdir "$dir/state" "$dir/spool"
cat >"$SLURM_CONF" <<CONF
ClusterName=packlab
SlurmctldHost=${host%%.*}(127.0.0.1)
SlurmctldPort=$port
SlurmdPort=$((port + 1))
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser=$(id -un)
SlurmdUser=$(id -un)
AuthInfo=socket=$dir/munge.socket
StateSaveLocation=$dir/state
SlurmdSpoolDir=$dir/spool
SlurmctldPidFile=$dir/slurmctld.pid
SlurmdPidFile=$dir/slurmd.pid
MailProg=/bin/true
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU_Memory
SchedulerParameters=batch_sched_delay=0,sched_interval=1
MaxArraySize=5
SlurmdParameters=config_overrides
NodeName=node NodeHostname=${host%%.*} NodeAddr=127.0.0.1 CPUs=2 RealMemory=8192
PartitionName=test Nodes=node Default=YES State=UP
PartitionName=brief Nodes=node MaxTime=5 State=UP
CONF

mungekey --create --keyfile="$dir/munge.key"
start munged --foreground --key-file="$dir/munge.key" --socket="$dir/munge.socket" \
	--pid-file="$dir/munged.pid" --seed-file="$dir/munged.seed"
if await test -S "$dir/munge.socket"; then
	start slurmctld -D
	start slurmd -D -N node
	await node_is_idle && touch "$dir/up"
fi
[ -e "$dir/up" ] || { cat "$dir/log" >&2; echo "$0: Slurm did not start" >&2; exit 2; }
"$@"
