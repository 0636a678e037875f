package include

import (
	"fmt"
	"path"
	"regexp"
	"strings"

	"golang.org/x/text/unicode/norm"

	"cursus/internal/config"
	"cursus/internal/parse/content"
)

var (
	stateProblem = &Problem{"is a state file, which may hold secrets", "paste the lines that the lesson needs into the fence"}

	pageName    = regexp.MustCompile(`(?i)\.(?:md|markdown|mdx)(?:$|[^a-z])`) // or an editor's copy of one
	privateName = regexp.MustCompile(`(?i)(?:^|/)(?:\.git|\.terraform|\.terraform\.d|\.terragrunt-cache|\.aws|\.ssh)(?:/|$)|` +
		`(?:^|/)(?:\.env(?:rc|\.[^/]*)?|[^/]*\.(?:env|pem|key|p12|pfx|tfplan)|tfplan|id_(?:rsa|dsa|ecdsa|ed25519)|\.netrc|\.terraformrc|terraform\.rc|` +
		`credentials(?:\.tfrc)?(?:\.json)?|(?:[^/]*[._-])?secrets?(?:\.auto)?\.tfvars(?:\.json)?|crash(?:\.[^/]*)?\.log)$`)
)

// refusal judges a file or a folder by the name that the page gives it and by that on disk.
func (l *Library) refusal(from *content.Page, name, onDisk string) *Problem {
	for _, name := range []string{name, l.inContent(onDisk)} {
		if problem := refusalOf(name); problem != nil {
			return problem
		}
		if l.cfg.Excludes(name) {
			return &Problem{"is left out by exclude in " + config.FileName, "move it, or narrow the pattern"}
		}
		if holder := l.holder(from, name); holder != nil {
			return &Problem{fmt.Sprintf("is held with %s", holder.Source.Path), "move it out of that page's folder, such as to /examples"}
		}
	}
	return nil
}

// inContent gives a file of content/ its name there, even if content/ is a symbolic link.
func (l *Library) inContent(onDisk string) string {
	if dir, problem := l.locate(config.ContentDir); problem == nil && strings.HasPrefix(onDisk, dir+"/") {
		onDisk = config.ContentDir + strings.TrimPrefix(onDisk, dir)
	}
	return norm.NFC.String(onDisk)
}

func refusalOf(name string) *Problem {
	switch top, _, _ := strings.Cut(name, "/"); {
	case top == config.ContentDir && pageName.MatchString(path.Base(name)):
		return &Problem{"is a page, and could be a held one", "link to it, or move the code that both pages show to a file of its own"}
	case top == config.OutputDir || top == config.CacheDir:
		return &Problem{"is something that a build wrote", "name its source"}
	case strings.Contains(strings.ToLower(name), ".tfstate"):
		return stateProblem
	case privateName.MatchString(name) && path.Ext(name) != ".example":
		return &Problem{"has the name of a private file", "if it is only an example, end its name with .example"}
	}
	return nil
}

// isState knows a state under any name, as `terraform state pull` saves one.
func isState(text string) bool {
	return strings.HasPrefix(text, "{") && strings.Contains(text, `"lineage"`) && strings.Contains(text, `"terraform_version"`)
}
