package cli

import (
	"fmt"

	"cursus/internal/app/scaffold"
)

type initCommand struct {
	Dir string `arg:"" help:"The folder to write the site in. It is made if need be."`
}

func (c *initCommand) Run(g *globals) error {
	remarks, err := scaffold.Init(c.Dir)
	if err != nil {
		return err
	}
	for _, remark := range remarks {
		fmt.Fprintln(g.stderr, remark)
	}
	fmt.Fprintf(g.stderr, "Wrote a starter site in %s. From that folder:\n"+
		"  cursus watch                       previews it\n"+
		"  cursus new getting-started/state   adds a lesson in each language\n"+
		"  cursus build                       writes it to dist/, once base_url is set in config.toml\n", c.Dir)
	return nil
}

type newCommand struct {
	Name string `arg:"" name:"series/name" help:"SERIES/NAME or SERIES/MODULE/NAME, with the folder names of any language."`
}

func (c *newCommand) Run(g *globals) error {
	s, err := g.open(formatFlag{})
	if err != nil {
		return err
	}
	files, err := scaffold.New(s.dir, s.cfg, c.Name, g.Today.day)
	if err != nil {
		return err
	}
	for _, file := range files {
		fmt.Fprintln(g.stdout, file)
	}
	fmt.Fprintln(g.stderr, "The lesson is held: `cursus watch` shows it, and removing its hold line publishes it.")
	return nil
}
