//go:build unix

package main

import (
	"context"
	"os"
	"path/filepath"
	"testing"

	"cursus/internal/check"
	"cursus/internal/pipeline"
)

// A finding would make the benchmark time something other than a clean build.
func TestGeneratedSiteIsClean(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "site")
	if err := generate(dir, 60, []string{"fr", "en"}); err != nil {
		t.Fatal(err)
	}
	cfg, mistakes := pipeline.LoadConfig(os.DirFS(dir))
	if mistakes != nil {
		t.Fatal(mistakes)
	}
	result, err := new(pipeline.Pipeline).Check(context.Background(), os.DirFS(dir), cfg, pipeline.Options{})
	if err != nil {
		t.Fatal(err)
	}
	if findings := result.Report(check.Scope{}).Findings; len(findings) > 0 || len(result.Inventory.Lessons) != 60 {
		t.Errorf("%d lessons, and findings: %v", len(result.Inventory.Lessons), findings)
	}
	if size := len(result.Inventory.Lessons[3].Source.Text); size < 10_000 || size > 12_500 {
		t.Errorf("a lesson has %d bytes, want about 11 KB", size)
	}
}
