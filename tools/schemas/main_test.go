package main

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"cursus/internal/app/providers"
)

func TestTheIndexListsTheReleases(t *testing.T) {
	var names []string
	for _, release := range releases {
		names = append(names, providers.Extracted{Source: "hashicorp/" + release.name, Version: release.version}.FileName())
	}
	slices.Sort(names)
	if got, err := os.ReadFile(filepath.Join("../..", index)); err != nil || string(got) != string(indexOf(names)) {
		t.Errorf("%s is out of date; run `go run ./tools/schemas` (%v)", index, err)
	}
}
