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
