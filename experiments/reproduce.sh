#!/bin/sh
# Builds packlab and reruns the experiments in this folder. See --help.
set -eu
here=$(CDPATH='' cd -- "$(dirname -- "$0")" && pwd)
bin=$here/rerun/bin

# The build has its commit stamped in, for the reports. A new stamp alone would make it
# another build, and an interrupted rerun start afresh. So build only if the code has changed.
on_programs() { go -C "$here/.." "$@" ./cmd/packlab ./experiments/packlab-dlx3 ./bench/internal/reproduce; }
code=$(on_programs list -buildvcs=false -deps -export -f '{{.BuildID}}')
if [ ! -x "$bin/packlab" ] || [ "$code" != "$(cat "$bin/code" 2>/dev/null)" ]; then
	on_programs build -buildvcs=auto -o "$bin/"
	echo "$code" >"$bin/code"
fi
PATH=$bin:$PATH exec reproduce --experiments "$here" "$@"
