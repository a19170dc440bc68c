#!/usr/bin/env bash
# Fails if a program written against the release might no longer compile.
# It needs the repository's history.
set -euo pipefail
cd "$(dirname "$0")/.."
released=27ca02f
module=$(go list -m)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

GOBIN=$scratch go install golang.org/x/exp/cmd/apidiff@v0.0.0-20261121134650-e1094eeca1b5
mkdir "$scratch/released"
git archive "$released" | tar -x -C "$scratch/released"
# No program can import a command.
(cd "$scratch/released" && go list -f '{{if eq .Name "main"}}{{.Dir}}{{end}}' ./... | xargs rm -r)
(cd "$scratch/released" && "$scratch/apidiff" -m -w "$scratch/api" "$module")
"$scratch/apidiff" -m -incompatible "$scratch/api" "$module" >"$scratch/changes" 2>"$scratch/log" ||
	{ cat "$scratch/log" >&2; exit 2; }

# In the release, puzzle.Rect and puzzle.Shape are aliases of internal types, and
# apidiff cannot follow a type from one package to another. So a change that is
# only that move is dropped; TestReleasedTypesKeepTheirFields watches the two types.
changes=$(sed -E "s#$module/internal/grid\.(Rect|Shape)#\1#g" "$scratch/changes" |
	{ grep -Ev '^Ignoring internal package|: changed from (.*(Rect|Shape).*) to \1$' || true; })
[ -z "$changes" ] || { printf 'incompatible with %s:\n%s\n' "$released" "$changes"; exit 1; }
