package check

import (
	"fmt"
	"strings"
	"time"

	"cursus/internal/diag"
	"cursus/internal/engine"
	"cursus/internal/site"
)

func (c *checker) verified(p *site.Page) {
	redo := "check the examples again, then update the date"
	if p.Lab != nil {
		redo = fmt.Sprintf("run `cursus verify --write %s`", p.Source.Path)
	}
	for _, stamp := range p.Meta.Executed {
		if !p.Proves(stamp) {
			ran, _ := engine.Named(stamp.Engine)
			hint := fmt.Sprintf("%s with --engine %s, or remove the stamp", redo, ran.Command)
			if p.Lab == nil {
				hint = "the lesson has no lab any more; remove the stamp"
			}
			c.report(diag.Verified, p, stamp.Offset, fmt.Sprintf("the lab has changed since it was executed on %s %s, so the page no longer says so", stamp.Engine, stamp.Version), hint)
			return
		}
	}
	offset, present := p.Meta.Offsets["verified"]
	switch age := DaysSince(p.Meta.Verified, c.today); {
	case !present && p.Lab != nil:
		c.report(diag.Verified, p, 0, "this lesson has a lab, but no verified date", redo)
	case p.Meta.Verified.IsZero():
	case age < 0:
		c.report(diag.Verified, p, offset, "verified lies in the future; today is "+c.today.Format(time.DateOnly), "give the day on which the examples were checked")
	case age > c.cfg.Lint.VerifiedMaxDays:
		c.report(diag.Verified, p, offset, fmt.Sprintf("last verified %d days ago, and verified_max_days is %d", age, c.cfg.Lint.VerifiedMaxDays), redo)
	}
}

// DaysSince counts the calendar days from day to today.
func DaysSince(day, today time.Time) int { return int((today.Unix() - day.Unix()) / (24 * 60 * 60)) }

func (c *checker) requiredVersions(p *site.Page) {
	for _, version := range p.Meta.Versions {
		if !strings.EqualFold(version.Name, engine.Terraform.Name) {
			continue
		}
		for _, fence := range p.Doc.Fences {
			if fence.HCL == nil || fence.Invalid || fence.NoLint {
				continue
			}
			for _, constraint := range fence.HCL.RequiredVersions {
				if allowed, known := constraint.Allows(version.Value); known && !allowed {
					c.report(diag.HCLVersion, p, fence.FileOffset(constraint.Offset),
						fmt.Sprintf("required_version %q refuses Terraform %s, which the page says it was checked on", constraint.Text, version.Value),
						fmt.Sprintf("change the constraint, or versions.terraform on line %d", p.Source.Line(version.Offset)))
				}
			}
		}
	}
}
