#!/usr/bin/env bash
# Builds a table on a Slurm cluster: a job array of shards, then a job that
# merges and verifies them. Run it again to rebuild only the shards that are
# missing or damaged.
#
#   slurm-build.sh TABLE SHARDS [BUILD FLAG...]
#
# Shards, logs and copies of the inputs go to TABLE.parts. HOPTABLE names the
# program, and CPUS the processors of each job (default 1). sbatch reads its own
# SBATCH_* variables.
set -euo pipefail

fail() {
  echo "slurm-build.sh: $*" >&2
  exit 2
}

# Copies each file that the flags name into $stage/inputs, so that no later edit
# reaches a job. It sets the array "staged" to flags that name the copies, and
# "frozen" to the same for $parts/inputs. It prints the recipe: all that decides
# the table.
freeze() {
  local arg flag previous='' file copy
  staged=() frozen=()
  for arg; do
    flag=$previous file=$arg previous=$arg
    if [[ $arg == --*=* ]]; then flag=${arg%%=*} file=${arg#*=} previous=''; fi
    case $arg in
      -o* | --output | --output=* | --shard | --shard=*) fail "leave out $arg: the script names the files and the shards" ;;
    esac
    case $flag=$file in
      --graph=?* | --changes=?*) ;;
      --sources=@?* | --no-through=@?*) file=${file#@} ;;
      --profile=*) [[ -f $file ]] || file='' ;;
      *) file='' ;;
    esac
    printf 'flag %s\n' "$arg"
    if [[ -z $file ]]; then
      staged+=("$arg") frozen+=("$arg")
      continue
    fi
    [[ $file != - && -f $file ]] || fail "$flag: $file is not a file, and jobs cannot read a pipe or standard input"
    copy=inputs/${#staged[@]}/${file##*/} # the name may tell the format
    (umask 077 && mkdir "$stage/${copy%/*}" && cat <"$file" >"$stage/$copy") || fail "cannot copy $file to $parts"
    cksum <"$stage/$copy"
    staged+=("${arg%"$file"}$stage/$copy") frozen+=("${arg%"$file"}$parts/$copy")
  done
}

submit() {
  [[ $# -ge 2 && $1 && $2 =~ ^[1-9][0-9]*$ ]] || fail "usage: slurm-build.sh TABLE SHARDS [BUILD FLAG...]"
  local table=$1 shards=$2 resumed='' array merge hint=''
  HOPTABLE=$(command -v "${HOPTABLE:-hoptable}") || fail "cannot find hoptable: put it on PATH or set HOPTABLE"
  export HOPTABLE
  [[ $table == /* ]] || table=$PWD/$table
  [[ $table != *\\* ]] || fail "Slurm cannot write logs to a path with a backslash: $table"
  parts=$table.parts

  if [[ -f $parts/recipe ]]; then
    resumed=yes
  elif [[ -e $table ]]; then
    fail "$table exists: remove it, or choose another name"
  elif [[ -d $parts && $(ls -A "$parts") ]]; then
    fail "$parts holds files of no known build: remove it, or choose another name"
  fi

  # Until all is checked, everything goes to a folder that is removed at the end.
  mkdir -p "$parts"
  stage=$(mktemp -d "$parts/stage.XXXXXX")
  trap 'rm -rf "$stage"; rmdir "$parts" 2>/dev/null || true' EXIT
  mkdir "$stage/inputs"
  echo "shards $shards" >"$stage/recipe"
  freeze "${@:3}" >>"$stage/recipe"
  if [[ $resumed ]] && ! cmp -s "$stage/recipe" "$parts/recipe"; then
    fail "$parts holds shards of another build: remove it, or choose another name"
  fi
  # The smallest shard that there can be tries the flags and reads every input.
  "$HOPTABLE" build ${staged[@]+"${staged[@]}"} -o "$stage/trial.hop" --shard 1/1048576 2>"$stage/log" || true
  grep -v '^built \|^layout: ' "$stage/log" >&2 || true
  [[ -f $stage/trial.hop ]] || fail "these flags build no table, so nothing was submitted"
  rm -rf "$parts/inputs"
  mv -f "$stage/inputs" "$stage/recipe" "$parts"
  rm -rf "$stage"

  # SBATCH_WAIT applies to the last job alone. In the name of a log, %% is a plain %.
  unset SBATCH_ARRAY_INX
  local logs=${parts//%/%%}
  local -a sbatch=(sbatch --parsable --export=ALL --cpus-per-task="${CPUS:-1}")
  local -a job=("$table" "$shards" "$(cksum <"$parts/recipe")" ${frozen[@]+"${frozen[@]}"})
  array=$(env -u SBATCH_WAIT "${sbatch[@]}" --job-name=hoptable-shard --array="1-$shards" --output="$logs/%a.log" \
    "$0" --shard-job "${job[@]}") || {
    [[ $resumed ]] || rm -rf "$parts/recipe" "$parts/inputs"
    ((shards <= 1000)) || hint="; by default Slurm allows at most 1000 shards (MaxArraySize)"
    fail "sbatch refused an array of $shards jobs$hint"
  }
  merge=$("${sbatch[@]}" --job-name=hoptable-merge --dependency="afterok:${array%%;*}" --kill-on-invalid-dep=yes \
    --output="$logs/merge.log" "$0" --merge-job "${job[@]}") || fail "the merge was refused or failed: see $parts, and run this again"
  echo "shards: job ${array%%;*}; merge and verify: job ${merge%%;*}; logs: $parts"
  # sbatch may report success for a job that was cancelled before it ran.
  [[ -z ${SBATCH_WAIT+set} || -f $table ]] || fail "there is no table: see $parts, and run this again"
}

# A job gets TABLE, SHARDS, the checksum of its recipe, and the flags. It may have
# waited so long that its folder belongs to another build.
check_recipe() {
  [[ $(cksum <"$1.parts/recipe") == "$3" ]] || fail "$1.parts now belongs to another build"
}

shard() {
  local part=$1.parts/$SLURM_ARRAY_TASK_ID.hop
  check_recipe "$@"
  if [[ -f $part ]] && "$HOPTABLE" verify "$part" --sample 2; then
    echo "keeping $part"
  else
    exec "$HOPTABLE" build "${@:4}" -o "$part" --force --shard "$SLURM_ARRAY_TASK_ID/$2"
  fi
}

# The table gets its name only once it is verified, and replaces nothing.
merge() {
  local merged=$1.parts/merged i
  local -a files
  check_recipe "$@"
  for ((i = 1; i <= $2; i++)); do files+=("$1.parts/$i.hop"); done
  "$HOPTABLE" merge --force -o "$merged" "${files[@]}"
  "$HOPTABLE" verify "$merged"
  [[ -e $1 ]] || mv -n "$merged" "$1"
  [[ ! -e $merged ]] || cmp -s "$merged" "$1" || fail "$1 exists and differs, so the table is left as $merged"
  rm -f "$merged"
}

# Not every cluster confines a job to the processors that it asked for.
if [[ -n ${SLURM_CPUS_PER_TASK:-} ]]; then export GOMAXPROCS=$SLURM_CPUS_PER_TASK; fi

case ${1:-} in
  --shard-job) shard "${@:2}" ;;
  --merge-job) merge "${@:2}" ;;
  *) submit "$@" ;;
esac
