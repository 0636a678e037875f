#!/usr/bin/env bash
# Writes the release archives and their checksums. Run it from the repository's root.
set -euo pipefail

usage="usage: $0 VERSION FOLDER"
version=${1:?$usage}
mkdir -p "${2:?$usage}"
out=$(cd "$2" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

for os in linux darwin windows; do
  for arch in amd64 arm64; do
    name=cursus-$version-$os-$arch
    program=cursus$(GOOS=$os go env GOEXE)
    CGO_ENABLED=0 GOOS=$os GOARCH=$arch \
      go build -trimpath -ldflags "-s -w -X cursus/internal/cli.version=$version" -o "$work/$program" ./cmd/cursus
    if [ "$os" = windows ]; then
      zip -qj "$out/$name.zip" "$work/$program" LICENSE README.md
    else
      tar -czf "$out/$name.tar.gz" LICENSE README.md -C "$work" "$program"
    fi
  done
done

cd "$out"
sha256sum "cursus-$version"-* >SHA256SUMS
