package tf

import "testing"

func TestNearLabel(t *testing.T) {
	for lang, want := range map[string]string{
		"hcl-terrafom": "hcl-terraform", "terrafrom": "terraform", "teraform": "terraform", "hlc": "hcl", "tfvar": "tfvars",
		"hcl": "", "tcl": "", "vcl": "", "toml": "", "terra": "", "terragrunt": "", "tfstate": "", "todo": "", "": "",
	} {
		if got, ok := NearLabel(lang); got != want || ok != (want != "") {
			t.Errorf("%q: got %q, %v, want %q", lang, got, ok, want)
		}
	}
}

func TestLooksLikeHCL(t *testing.T) {
	for code, want := range map[string]bool{
		"# main.tf\n\nresource \"a\" \"b\" {\n  ...\n}":           true,
		"locals {\n  a = 1\n}":                                    true,
		"# a.b:\nresource \"a\" \"b\" {\n  id = \"c\"\n}":         false,
		"resource \"a\" \"b\" {\n  + id = (known after apply)\n}": false,
		"locals {\n  a = 1\n}\n> local.a\n1":                      false,
		"terraform init":                                          false,
		"a = 1":                                                   false,
		"server {\n  listen 80;\n}":                               false,
		"output {\n  stdout { codec => rubydebug }\n}":            false,
		"module \"a\" {\n  export function b(): void;\n}":         false,
		"": false,
	} {
		if got := LooksLikeHCL(code); got != want {
			t.Errorf("%q: got %v", code, got)
		}
	}
}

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
