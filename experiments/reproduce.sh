#!/bin/sh
# Builds packlab and reruns the experiments in this folder. See --help.
set -eu
here=$(CDPATH='' cd -- "$(dirname -- "$0")" && pwd)
bin=$here/rerun/bin

# Without a revision stamped in, the build changes only when the code does, so
# an interrupted rerun goes on after a commit.
go build -C "$here/.." -buildvcs=false -o "$bin/" \
	./cmd/packlab ./experiments/packlab-dlx3 ./bench/internal/reproduce
PATH=$bin:$PATH exec reproduce --experiments "$here" "$@"
