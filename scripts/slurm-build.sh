#!/usr/bin/env bash
# Builds a table on a Slurm cluster: a job array of shards, then a job that
# merges and verifies them. Run it again to rebuild only the shards that are
# missing or damaged.
#
#   slurm-build.sh TABLE SHARDS [BUILD FLAG...]
#
# Shards and logs go to TABLE.parts. HOPTABLE names the program, and CPUS the
# processors of each job (default 1). sbatch reads its own SBATCH_* variables.
set -euo pipefail

fail() {
  echo "slurm-build.sh: $*" >&2
  exit 2
}

# Describes a build, with the contents of any file that its flags name.
recipe() {
  local arg file
  for arg; do
    printf '%s\n' "$arg"
    file=${arg#--*=}
    file=${file#@}
    if [[ -f $file ]]; then cksum <"$file"; fi
  done
}

submit() {
  [[ $# -ge 2 && $2 =~ ^[1-9][0-9]*$ ]] || fail "usage: slurm-build.sh TABLE SHARDS [BUILD FLAG...]"
  local table=$1 shards=$2 parts=$1.parts array merge hint=''
  HOPTABLE=$(command -v "${HOPTABLE:-hoptable}") || fail "cannot find hoptable: put it on PATH or set HOPTABLE"
  export HOPTABLE

  if [[ -f $parts/recipe ]]; then
    recipe "${@:2}" | cmp -s - "$parts/recipe" || fail "$parts holds shards of another build: remove it, or choose another name"
  else
    [[ ! -e $table ]] || fail "$table exists: remove it, or choose another name"
    mkdir -p "$parts"
  fi

  local -a sbatch=(sbatch --parsable --export=ALL --cpus-per-task="${CPUS:-1}")
  array=$("${sbatch[@]}" --job-name=hoptable-shard --array="1-$shards" --output="$parts/%a.log" "$0" --shard-job "$@") || {
    ((shards <= 1000)) || hint="; by default Slurm allows at most 1000 shards (MaxArraySize)"
    fail "sbatch refused an array of $shards jobs$hint"
  }
  recipe "${@:2}" >"$parts/recipe" # only now can shards appear
  merge=$("${sbatch[@]}" --job-name=hoptable-merge --dependency="afterok:${array%%;*}" --kill-on-invalid-dep=yes \
    --output="$parts/merge.log" "$0" --merge-job "$@")
  echo "shards: job ${array%%;*}; merge and verify: job ${merge%%;*}; logs: $parts"
}

shard() {
  local part=$1.parts/$SLURM_ARRAY_TASK_ID.hop
  if [[ -f $part ]] && "$HOPTABLE" verify "$part" --sample 2; then
    echo "keeping $part"
  else
    exec "$HOPTABLE" build --force -o "$part" --shard "$SLURM_ARRAY_TASK_ID/$2" "${@:3}"
  fi
}

merge() {
  "$HOPTABLE" merge --force -o "$1" "$1.parts"/*.hop
  "$HOPTABLE" verify "$1"
}

# Not every cluster confines a job to the processors that it asked for.
if [[ -n ${SLURM_CPUS_PER_TASK:-} ]]; then export GOMAXPROCS=$SLURM_CPUS_PER_TASK; fi

case ${1:-} in
  --shard-job) shard "${@:2}" ;;
  --merge-job) merge "${@:2}" ;;
  *) submit "$@" ;;
esac
