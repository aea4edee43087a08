#!/bin/sh
# seal.sh LD NM OBJCOPY EXPORTS_MAP OUTPUT OBJECT...
#
# Joins objects into one in which only the API is global. In a plain static library the linker
# would swap inline functions, such as std::isfinite, for the host's copies of them, which may have
# been compiled with -ffast-math.
set -euf

ld=$1 nm=$2 objcopy=$3 exports=$4 output=$5
shift 5
work=$output.work
trap 'rm -f "$work.o" "$work.unique" "$work.api"' EXIT

"$ld" -r -o "$work.o" "$@"

# g++ makes inline variables "unique", and such symbols must be weak before they can be local.
"$nm" -P "$work.o" | awk '$2 == "u" { print $1 }' >"$work.unique"
if [ -s "$work.unique" ]; then
  "$objcopy" --weaken-symbols="$work.unique" "$work.o"
fi

# Without its section groups, no function is dropped as a duplicate of the host's.
sed -n 's/^ *\(_Z.*\);$/\1/p' "$exports" >"$work.api"
"$objcopy" --remove-section=.group --localize-hidden --wildcard --keep-global-symbols="$work.api" \
  "$work.o" "$output"
