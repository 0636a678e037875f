package cli

import (
	"context"
	"fmt"

	"cursus/internal/check"
	"cursus/internal/diag"
	"cursus/internal/pipeline"
	"cursus/internal/progress"
)

type lintCommand struct {
	checkFlags
	Paths    []string `arg:"" optional:"" name:"path" help:"Report only on these files and folders. A held page that is named is reported too."`
	Fix      bool     `help:"Mend, in place, what has one right answer."`
	External bool     `help:"Also check links to other sites, over the network."`
	Provider []string `placeholder:"NAME=VERSION" sep:"none" help:"Judge every lesson on this version of a provider, such as aws=6, to see what an upgrade would break."`
}

// One fix can uncover another: a mended label has its HCL checked for the first time.
const maxFixRounds = 4

func (c *lintCommand) Run(g *globals) error {
	s, err := g.open(c.formatFlag)
	if err != nil {
		return err
	}
	if err := s.forceProviders(c.Provider); err != nil {
		return err
	}
	scope := check.Scope{IncludeHeld: c.IncludeHeld, External: c.External}
	if scope.Paths, err = s.paths(c.Paths); err != nil {
		return err
	}
	bar := progress.Start(g.stderr, "Checking", 0)
	defer bar.Done()
	result, fixed, err := c.checkAndFix(g, s, scope, bar)
	if err != nil {
		return err
	}
	later, err := s.write(result, pipeline.Discard, bar)
	bar.Done()
	if err != nil {
		return err
	}
	if c.External {
		dead, err := check.External(context.Background(), s.dir, s.cfg, result.Inventory, scope, g.stderr)
		if err != nil {
			return err
		}
		later = append(later, dead...)
	}
	outcome := ""
	if c.Fix {
		outcome = fmt.Sprintf(" Fixed %s.", diag.Plural(fixed.Count, "finding"))
	}
	for _, file := range fixed.ReadOnly {
		outcome += fmt.Sprintf("\n%s is read-only, so it was left alone.", file)
	}
	return c.conclude(g, s, result.Report(scope, later...), outcome)
}

func (c *lintCommand) checkAndFix(g *globals, s *openSite, scope check.Scope, bar *progress.Bar) (result *pipeline.Result, fixed check.Fixed, err error) {
	for round := 0; ; round++ {
		if result, err = s.check(g, c.IncludeHeld, bar); err != nil || !c.Fix || round == maxFixRounds {
			return result, fixed, err
		}
		more, err := check.Fix(s.dir, s.sources, result.Report(scope).Findings)
		if fixed.Count, fixed.ReadOnly = fixed.Count+more.Count, more.ReadOnly; err != nil || more.Count == 0 {
			return result, fixed, err
		}
	}
}
