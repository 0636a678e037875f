package pipeline

import (
	"context"
	"errors"
	"io"
	"strings"
	"testing"
)

func TestACachedPageFollowsUnsafeHTML(t *testing.T) {
	site, p := oneLesson(`<iframe src="https://video.example/"></iframe>`), new(Pipeline)
	for _, unsafe := range []bool{false, true, false} {
		site["config.toml"] = map[bool]string{true: "unsafe_html = true\n"}[unsafe] + frenchConfig
		if page := buildWith(t, p, site.fs(), false).output["a/index.html"]; strings.Contains(page, "<iframe") != unsafe {
			t.Errorf("unsafe_html = %t gives\n%s", unsafe, page)
		}
	}
}

func TestAFenceIsCompiledOnce(t *testing.T) {
	const fences = "```hcl\na = 1\n```\n```hcl title=a.tf\na = 1\n```\n"
	p := new(Pipeline)
	before := buildWith(t, p, oneLesson(fences).fs(), false).Inventory.Pages[0]
	after := buildWith(t, p, oneLesson("Edited.\n\n"+fences).fs(), false).Inventory.Pages[0]
	if after.Page == before.Page || after.Code[0] != before.Code[0] || after.Code[0] == after.Code[1] {
		t.Errorf("the fences were %v, and are %v", before.Code, after.Code)
	}
}

func TestStagesStopWhenCancelled(t *testing.T) {
	sources, p := oneLesson("Text.").fs(), new(Pipeline)
	cfg, _ := LoadConfig(sources)
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := p.Check(cancelled, sources, cfg, Options{}); !errors.Is(err, context.Canceled) {
		t.Errorf("Check gives %v", err)
	}
	output, err := p.Emit(buildWith(t, p, sources, false).Result)
	if err != nil {
		t.Fatal(err)
	}
	if _, err := output.Write(cancelled, func(path string, _ io.ReadSeeker) error { return errors.New("wrote " + path) }, nil); !errors.Is(err, context.Canceled) {
		t.Errorf("Write gives %v", err)
	}
}

func TestCheckingNeedsNoTheme(t *testing.T) {
	site := oneLesson("Text.")
	site["templates/layouts/lesson.html"] = "{{"
	cfg, _ := LoadConfig(site.fs())
	result, err := new(Pipeline).Check(t.Context(), site.fs(), cfg, Options{})
	if err != nil || result.findings != nil {
		t.Errorf("got %v, %v", result, err)
	}
}
