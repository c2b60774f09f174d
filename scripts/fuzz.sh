#!/usr/bin/env bash
# Runs every fuzz target in turn, each for the given time (default 1m).
set -euo pipefail

for package in $(go list ./...); do
  for target in $(go test "$package" -list '^Fuzz' | grep '^Fuzz' || true); do
    echo "$package: $target"
    go test "$package" -run '^$' -fuzz "^$target\$" -fuzztime "${1:-1m}" -fuzzminimizetime 2s
  done
done
