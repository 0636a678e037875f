package check

import (
	"strings"
	"testing"

	"cursus/internal/source"
)

func TestLabsAreJudgedAtEachStep(t *testing.T) {
	file := func(options, code string) string { return "'''hcl lab title=" + options + "\n" + code + "\n'''\n" }
	run := func(command string) string { return "'''console lab\n$ " + command + "\n'''\n" }
	reads, declares := file("main.tf", `output "a" { value = var.a }`), file("variables.tf", `variable "a" {}`)
	validate := run("terraform validate")
	for _, e := range []example{
		{"declared in time", reads + run("terraform init") + declares + validate, ""},
		{"declared too late", reads + validate + declares + validate, "hcl-reference:2"},
		{"told once", reads + validate + file("b.tf", "locals {}") + validate, "hcl-reference:2"},
		{"replaced", reads + declares + validate + file("variables.tf", `variable "b" {}`) + validate, "hcl-reference:2"},
		{"declared by a command", reads + run(`echo "variable \"a\" {}" > variables.tf`) + validate, ""},
		{"declared for one engine", reads + file("variables.tf engine=opentofu", `variable "a" {}`) + validate, "hcl-reference:2"},
		{"on purpose", file("main.tf invalid", `output "a" { value = var.a }`) + validate, ""},
		{"required", file("main.tf", `resource "local_file" "a" {}`) + validate, "hcl-provider:2"},
		{"replaced before it is run", file("main.tf", `output "a" { value = uper("a") }`) + file("main.tf", "locals {}") + validate, "hcl-terraform:2"},
		{"outside a lab", "'''hcl\noutput \"a\" { value = var.a }\nresource \"local_file\" \"a\" {}\n'''", ""},
		{"invalid for a provider", "'''hcl invalid\nresource \"aws_instanse\" \"a\" {}\n'''", ""},
	} {
		var found []string
		for one := range strings.FieldsSeq(summary(checkPage(strings.ReplaceAll(e.markdown, "'", "`")))) {
			if !strings.HasPrefix(one, "lab:") { // these labs prove little
				found = append(found, one)
			}
		}
		if got := strings.Join(found, " "); got != e.findings {
			t.Errorf("%s: got %q, want %q", e.name, got, e.findings)
		}
	}
}

func TestTerraformFixesInAnIndentedFence(t *testing.T) {
	const page = "> ```hcl\n> # é\n> resource \"aws_instance\" \"a\" {\n>   depends_on = aws_vpc.a\n>   subnet_idd = \"a\"\n> }\n> ```\n"
	var edits []source.Edit
	for _, f := range checkPage(page) {
		edits = append(edits, f.Fixes[0].Edits...)
	}
	want := strings.NewReplacer("aws_vpc.a", "[aws_vpc.a]", "subnet_idd", "subnet_id").Replace(page)
	if got, err := source.Patch([]byte(page), edits); err != nil || string(got) != want {
		t.Errorf("got %s, %v", got, err)
	}
}
