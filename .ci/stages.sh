# Runs stages and sums them up. Set $logs to a folder, and define `perform STAGE`, before reading this.
#
# A check that leaves something out exits with 0, and prints a line with "SKIPPED: " and why. If what it lacks is a
# tool, it ends the reason with "(install with apt-get)", or npm, or micromamba. Where CI is set and that installer is
# on the PATH, the stage fails. Any other skip is only shown.
# shellcheck shell=sh disable=SC2154
summary=$logs/ci-summary
mkdir -p "$logs"
: >"$summary"

# Prints each reason in a log once. A reason ends with its line, or with its cell in a table.
skips_in() {
    sed -n 's/.*SKIPPED: \([^|]*\).*/\1/p' "$1" | sed 's/[[:space:]]*$//' | awk '!seen[$0]++'
}

could_have_installed() {
    for installer in $(echo "$1" | sed -n 's/.*(install with \([a-z-]*\)).*/\1/p'); do
        command -v "$installer" >/dev/null && return
    done
    return 1
}

stage() {
    echo "== $1"
    began=$(date +%s)
    log=$logs/ci-$1.log
    rm -f "$log.passed"
    { perform "$1" </dev/null && touch "$log.passed"; } 2>&1 | tee "$log"
    skips=$(skips_in "$log")
    if [ ! -f "$log.passed" ]; then
        outcome=FAILED
    elif [ -z "$skips" ]; then
        outcome=ok
    elif [ -n "${CI:-}" ] && could_have_installed "$skips"; then
        outcome="FAILED: under CI, nothing may be skipped for a tool that can be installed"
    else
        outcome="SKIPPED, in whole or in part"
    fi
    # One write, since stages may end at the same time.
    report=$(printf '%-8s %4d s  %s\n' "$1" $(($(date +%s) - began)) "$outcome" && echo "$skips" | sed -n 's/^./    SKIPPED: &/p')
    printf '%s\n' "$report" | tee -a "$summary"
}

# Fails if any stage did.
sum_up() {
    cat "$summary"
    ! grep -Eq '^[^ ]+ +[0-9]+ s  FAILED' "$summary"
}
