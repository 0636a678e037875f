package terraform

import (
	"slices"
	"strings"
	"testing"

	"cursus/internal/parse/tf"
	"cursus/internal/source"
)

// mistake is a valid configuration that one replacement breaks. The engines are asked too.
type mistake struct{ name, good, from, to, says string }

func (m mistake) bad() string { return strings.Replace(m.good, m.from, m.to, 1) }

func problemsOf(code string, o tf.Options) []tf.Problem {
	_, s := tf.Analyze(code, o)
	return append(s.Problems, Check(s.Tree())...)
}

func inResource(body string) string { return "resource \"terraform_data\" \"a\" {\n" + body + "\n}\n" }

const selfCondition = "lifecycle {\npostcondition {\ncondition = self.id != \"\"\nerror_message = \"No id.\"\n}\n}"

var mistakes = []mistake{
	{"too few labels", inResource(""), ` "a"`, "", "takes two labels"},
	{"too many labels", "locals {\n}\n", "locals", `locals "a"`, "takes no label"},
	{"no label", "variable \"a\" {\ndefault = 1\n}\n", ` "a"`, "", "takes one label"},
	{"inner label", inResource("lifecycle {\n}"), "lifecycle", `lifecycle "a"`, "takes no label"},
	{"block type", inResource(""), "resource", "ressource", `"resource"`},
	{"local", "locals {\na = 1\n}\n", "locals", "local", `"locals"`},
	{"inner block type", inResource("lifecycle {\n}"), "lifecycle", "lifecyle", `"lifecycle"`},
	{"lifecycle argument", inResource("lifecycle {\nprevent_destroy = true\n}"), "prevent_", "prevent-", `"prevent_destroy"`},
	{"OpenTofu's enabled", inResource("lifecycle {\nenabled = true\n}"), "enabled", "active", "use one of"},
	{"variable argument", "variable \"a\" {\ndefault = 1\n}\n", "default", "value", "no argument `value`"},
	{"Terraform's const", "variable \"a\" {\nconst = true\ndefault = 1\n}\n", "const", "required", "no argument `required`"},
	{"output argument", "output \"a\" {\nvalue = 1\nsensitive = true\n}\n", "sensitive", "sensitve", `"sensitive"`},
	{"condition argument", inResource(selfCondition), "error_message", "message = 1\nerror_message", "no argument `message`"},
	{"setting", "terraform {\nrequired_version = \">= 1.0\"\n}\n", "required", "require", `"required_version"`},
	{"meta-argument", inResource("depends_on = []"), "depends", "depend", `"depends_on"`},
	{"misspelt for_each", inResource("for_each = { a = 1 }"), "for_each", "foreach", `"for_each"`},
	{"block as argument", inResource("lifecycle {\n}"), "lifecycle", "lifecycle =", "is a block"},
	{"argument as block", "variable \"a\" {\ndefault = {\n}\n}\n", "default =", "default", "is an argument"},
	{"function", inResource(`input = [length([]), length([])]`), "length([]), length", "lenght([]), lenght", `"length"`},
	{"function with a separator", inResource(`input = "a${jsonencode(1)}"`), "jsonencode", "json_encode", `"jsonencode"`},
	{"OpenTofu's function", inResource(`input = urldecode("a")`), "urldecode", "urldecod", `"urldecode"`},
	{"count with for_each", inResource("count = 1\n# for_each = {}"), "# ", "", "both"},
	{"each", inResource("for_each = { a = 1 }\ninput = [each.key, each.value]"), "for_each = { a = 1 }", "count = 1", "use `count.index`"},
	{"each in locals", "locals {\na = [for each in [{ b = 1 }] : each.b]\n}\n", "for each", "for x", "no `for_each`"},
	{"each's attribute", inResource("for_each = { a = 1 }\ninput = each.value"), "value", "name", "no attribute `name`"},
	{"count.index", inResource("count = 1\ninput = count.index"), "count = 1", "", "no `count`"},
	{"count's attribute", inResource("count = 1\ninput = count.index"), "index", "idx", "no attribute `idx`"},
	{"self", inResource(selfCondition), "post", "pre", "`self` exists only"},
}

func TestMistakes(t *testing.T) {
	for _, m := range mistakes {
		t.Run(m.name, func(t *testing.T) {
			if got := problemsOf(m.good, tf.Options{}); got != nil {
				t.Errorf("%q: got %v, want nothing", m.good, got)
			}
			problems := problemsOf(m.bad(), tf.Options{})
			if len(problems) != 1 {
				t.Fatalf("%q: got %+v, want one problem", m.bad(), problems)
			}
			if p := problems[0]; p.Rule != "" || !strings.Contains(p.Message+p.Hint, m.says) {
				t.Errorf("got %s: %s; %s, want %q", p.Rule, p.Message, p.Hint, m.says)
			}
		})
	}
}

func TestFragmentsAndDialects(t *testing.T) {
	tests := []struct {
		name, good, bad string
		o               tf.Options // for good only
	}{
		{name: "fragment", good: "ingress {\nport = each.value\n}", bad: "ingress {\nport = tonumbr(each.value)\n}"},
		{name: "lifecycle alone", good: "lifecycle {\nhook = \"prestart\"\n}", bad: "lifecycle {\nignore_change = []\n}"},
		{name: "provider's own block", good: "output {\nformat = 1\n}\naction {\n}", bad: "output {\nvalue = 1\n}"},
		{name: "elided body", good: inResource("# ...\ninput = each.key"), bad: inResource("# ...\ncount = 1\ninput = each.key")},
		{name: "elided header", good: "resource ... {\n}", bad: "resource \"a\" {\n...\n}"},
		{name: "placeholder", good: "variable \"a\" {\n<KEY> = <F>(1)\n}", bad: "variable \"a\" {\nkey = <VALUE>\n}"},
		{name: "dynamic", good: inResource("dynamic \"b\" {\nfor_each = []\niterator = each\ncontent {\nc = each.key\n}\n}"),
			bad: inResource("dynamic \"b\" {\nfor_each = []\ncontent {\nc = each.key\n}\n}")},
		{name: "one cause", good: inResource("for_each = {}\ninput = each.key"), bad: inResource("foreach = {}\ninput = each.key")},
		{name: "self", good: inResource("self = true\nconnection {\nhost = self.ip\n}"), bad: inResource("host = self.ip")},
		{name: "unknown function", good: "my_function(provider::aws::arn_pars(1))", bad: "> core::uper(1)\n1"},
		{name: "Packer", good: "source \"a\" \"b\" {\n}\nlocal {\n}", bad: "local {\n}"},
		{name: "Packer by name", good: "local {\n}", bad: "local {\n}", o: tf.Options{Title: "x.pkr.hcl"}},
		{name: "Terragrunt", good: "terraform {\nsource = \"a\"\n}\nlocals {\na = each.key\n}", bad: "locals {\na = each.key\n}"},
		{name: "test", good: "variables {\n}\nrun \"a\" {\n}\nmodule {\n}", bad: "variables \"a\" {\n}"},
		{name: "Stacks", good: "provider \"a\" \"b\" {\nconfig {\n}\n}", bad: "provider \"a\" \"b\" {\n}"},
		{name: "tfvars", good: "a = uper(1)", bad: "a = uper(1)", o: tf.Options{Label: "tfvars"}},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			if got := problemsOf(tt.good, tt.o); got != nil {
				t.Errorf("%q: got %v, want nothing", tt.good, got)
			}
			if got := problemsOf(tt.bad, tf.Options{}); len(got) != 1 || got[0].Rule != "" {
				t.Errorf("%q: got %v, want one hcl-terraform", tt.bad, got)
			}
		})
	}
}

func TestRequiredVersions(t *testing.T) {
	_, s := tf.Analyze("terraform {\n  required_version = \">= 1.9\"\n  ...\n}\nterraform {\n  required_version = var.v\n}", tf.Options{})
	if want := []Constraint{{">= 1.9", source.Span{Start: 33, End: 41}}}; !slices.Equal(RequiredVersions(s.Tree()), want) {
		t.Errorf("got %v, want %v", RequiredVersions(s.Tree()), want)
	}
	for _, tt := range []struct {
		constraint, version string
		allowed, known      bool
	}{
		{">= 1.9", "1.15.5", true, true},
		{">= 1.9, < 1.15", "1.15.5", false, true},
		{"~> 1.9.0", "1.10", false, true},
		{">= 1.15.2", "1.15", true, true},
		{">= 1.15.2", "1.15.1", false, true},
		{">= 1.9", "v1.16.0-beta1", true, true},
		{">= 1.9", "1.8.x", false, true},
		{">= 1.9", "latest", false, false},
		{"<VERSION>", "1.15.5", false, false},
	} {
		if allowed, known := (Constraint{Text: tt.constraint}).Allows(tt.version); allowed != tt.allowed || known != tt.known {
			t.Errorf("%+v: got %v, %v", tt, allowed, known)
		}
	}
}
