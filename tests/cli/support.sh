# What the command's tests share. The first argument is the wary to test.
set -eu
program=$1
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

fail() {
  printf 'FAILED: wary %s: %s. It printed:\n' "$arguments" "$1"
  cat "$scratch/output"
  exit 1
}

# exits STATUS ARGUMENTS... runs wary, and keeps all that it prints.
exits() {
  wanted=$1
  shift
  arguments=$*
  status=0
  "$program" "$@" > "$scratch/output" 2>&1 || status=$?
  [ "$status" = "$wanted" ] || fail "the exit status is $status, not $wanted"
}

prints() {
  for text in "$@"; do
    grep -qF -e "$text" "$scratch/output" || fail "'$text' is missing"
  done
}

never_prints() {
  ! grep -qF -e "$1" "$scratch/output" || fail "'$1' should not be there"
}
