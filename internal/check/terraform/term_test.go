package terraform

import "testing"

func TestNearTerm(t *testing.T) {
	for code, want := range map[string]string{
		"prevent-destroy":                      "prevent_destroy",
		"prevent-destroy = true":               "prevent_destroy = true",
		"lifecycle.ignore_change":              "lifecycle.ignore_changes",
		"lifecyle { create_before_destory=1 }": "lifecycle { create_before_destroy=1 }",
		"replace_trigger_by":                   "replace_triggered_by",
		"for-each":                             "for_each",
		"depend_on":                            "depends_on",
		`provisionner "local_exec"`:            `provisioner "local-exec"`,
		`provisioner "remote_exec"`:            `provisioner "remote-exec"`,
		"lenght(var.a)":                        "length(var.a)",
		"templatfile()":                        "templatefile()",
	} {
		if got, ok := NearTerm(code); got != want || !ok {
			t.Errorf("%q: got %q, want %q", code, got, want)
		}
		if got, ok := NearTerm(want); ok {
			t.Errorf("%q: a second run gives %q", want, got)
		}
	}
	for _, code := range []string{
		"", "forEach", "foreach", "dependsOn", "DependsOn", "preventDestroy", "on-failure", "terraform-data",
		"provisioners", "provisioned", "preconditions", "for-each.tf", "labs/prevent-destroy", "cd prevent-destroy",
		"--ignore-changes", "var.prevent-destroy", `name = "prevent-destroy"`, "json_encode()", "startsWith()",
		"contain()", "template_file", "urldecode()", "timestamps()",
	} {
		if got, ok := NearTerm(code); ok {
			t.Errorf("%q: got %q, want nothing", code, got)
		}
	}
}

func BenchmarkNearTerm(b *testing.B) {
	for b.Loop() {
		NearTerm("instance_type")
		NearTerm("terraform plan -out=main.plan")
		NearTerm("prevent_destroy = true")
	}
}
