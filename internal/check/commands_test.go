package check

import "testing"

func TestCommands(t *testing.T) {
	runExamples(t, []example{
		{"script", "- a\n\n  '''bash\n  terraform init\n  terraform aply\n  '''", "cli-usage:5"},
		{"output is no command", "'''console\n$ cat notes\nterraform aply\n$ tofu aply\n'''", "cli-usage:4"},
		{"deprecated", "'''sh\nterraform taint a.b\n'''", "hcl-deprecated:2"},
		{"nolint", "'''bash nolint\nterraform aply\n'''", ""},
		{"invalid", "'''bash invalid\nterraform aply\n'''", ""},
		{"negated", "'''bash\n! terraform aply\n'''", ""},
		{"refusal shown", "'''console\n$ terraform pln\n$ terraform aply\nTerraform has no command named \"aply\".\n'''", "cli-usage:2"},
		{"failure expected", "'''console lab exit=1\n$ terraform pln\n$ terraform aply\n'''", "cli-usage:2"},
		{"for OpenTofu", "'''console lab engine=opentofu\n$ terraform state ls\n'''", ""},
		{"old version", "+++\nversions.terraform = \"0.11.15\"\n+++\n'''sh\nterraform destroy -force\n'''", ""},
	})
}
