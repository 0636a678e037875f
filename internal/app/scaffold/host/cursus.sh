#!/bin/sh
# Compiles Cursus, then runs it with this script's arguments. It needs git, and Go 1.21 or later.
set -eu

# Where Cursus is, and which tag, branch or full commit id of it builds this course.
url=[[.URL]]
ref=[[.Ref]]

# For a private repository, set CURSUS_URL on the host to an address with a token.
url=${CURSUS_URL:-$url}
: "${url:?write the git URL of Cursus in cursus.sh}"

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
git init --quiet "$work"
git -C "$work" fetch --quiet --depth 1 -- "$url" "$ref"
git -C "$work" checkout --quiet --detach FETCH_HEAD
# With "auto", an older Go fetches the one that Cursus needs.
GOTOOLCHAIN=auto go -C "$work" build -o "$work/bin/cursus" ./cmd/cursus
"$work/bin/cursus" "$@"
