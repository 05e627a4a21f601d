#!/usr/bin/env bash
# run.sh BUILD_FOLDER NAME [LIBFUZZER_ARGS...]: fuzzes one target, for ./dev fuzz. With a file
# among the arguments, it runs only that input.
set -euo pipefail

here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
program=$1/bin/fuzz_$2
work=${REED_FUZZ_FOLDER:-$1}
corpus=$work/corpus/$2
options=(-artifact_prefix="$work/findings/$2-" -max_len=65536 -timeout=30 -rss_limit_mb=3072
    -malloc_limit_mb=1024 -print_final_stats=1)
if [[ -f ${3:-} ]]; then
    options+=(--log)
else
    options+=(--seeds="$corpus" "$corpus")
fi

# Every input is written to files, so they are kept in memory where that can be done.
scratch=$(mktemp -d -p /dev/shm 2>/dev/null || mktemp -d)
trap 'rm -rf "$scratch"' EXIT
mkdir -p "$corpus" "$work/findings"

export TMPDIR=$scratch XDG_CACHE_HOME=$scratch XDG_DATA_HOME=$scratch
export LSAN_OPTIONS="suppressions='$here/leaks.supp':print_suppressions=0"
export ASAN_OPTIONS=quarantine_size_mb=32:malloc_context_size=12:handle_abort=1
export UBSAN_OPTIONS=print_stacktrace=1
"$program" "${options[@]}" "${@:3}"
