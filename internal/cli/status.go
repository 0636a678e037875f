package cli

import (
	"cursus/internal/app/status"
	"cursus/internal/pipeline"
)

type statusCommand struct {
	Format string `enum:"text,json" default:"text" help:"text or json."`
}

func (c *statusCommand) Run(g *globals) error {
	s, err := g.open()
	if err != nil {
		return err
	}
	result, err := new(pipeline.Pipeline).Run(s.sources, s.cfg, pipeline.Options{Today: g.Today.day})
	if err != nil {
		return err
	}
	if c.Format == "json" {
		return status.Of(result).WriteJSON(g.stdout)
	}
	return status.Of(result).WriteText(g.stdout)
}
