package cli

import (
	"cursus/internal/app/status"
)

type statusCommand struct {
	Format string `enum:"text,json" default:"text" help:"text or json."`
}

func (c *statusCommand) Run(g *globals) error {
	s, err := g.open(formatFlag{})
	if err != nil {
		return err
	}
	result, err := s.check(g, false, nil)
	if err != nil {
		return err
	}
	if c.Format == "json" {
		return status.Of(result).WriteJSON(g.stdout)
	}
	return status.Of(result).WriteText(g.stdout)
}
