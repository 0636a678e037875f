package lab_test

import (
	"strings"
	"testing"
)

func fileOf(title, text string) string { return "~~~text title=" + title + " lab\n" + text + "\n~~~\n" }

func TestGaps(t *testing.T) {
	const never, late, unseen = "no command of this lab", "is written after", "could fail unseen"
	main, run := titled("main.tf"), func(text string) string { return console("", text) }
	for _, c := range []struct{ name, text, gap string }{
		{"only ls", main + run("$ ls"), never},
		{"no files and no engine", run("$ echo a"), never},
		{"only the version", main + run("$ terraform version"), never},
		{"only the state", main + run("$ terraform state list"), never},
		{"only help", main + run("$ terraform plan -help"), never},
		{"only its name", main + run("$ echo terraform apply\n$ ls # terraform apply"), never},
		{"failure forgiven", main + run("$ terraform validate || true"), never},
		{"failure overwritten", main + run("$ terraform validate; ls\n..."), never},
		{"in the background", main + run("$ terraform apply &"), never},
		{"a condition", main + run("$ if terraform validate; then ls; fi"), never},
		{"a fallback", main + run("$ ls || terraform validate"), never},
		{"in an argument", main + run("$ echo $(terraform validate)\n$ export a=$(terraform plan)\n$ cat <(terraform plan)"), never},
		{"forgiven in a group", main + run("$ (terraform validate; true)\n$ { terraform validate || true; }"), never},
		{"a function that is never called", main + run("$ f() { terraform validate; }"), never},
		{"edited by sed", main + run("$ terraform validate\n$ sed -i s/a/b/ main.tf"), "main.tf " + late},
		{"written by tee", main + run("$ terraform validate\n$ echo a | tee b.tf"), "b.tf " + late},
		{"a script that is only shown", main + fileOf("s", "terraform apply") + run("$ cat s"), never},
		{"another engine's step", main + console("engine=opentofu", "$ tofu validate"), never},
		{"written last", main + run("$ terraform validate") + main, "main.tf " + late},
		{"written, then only the state", main + run("$ terraform apply") + main + run("$ terraform output\n$ cat main.tf"), late},
		{"written by the shell", main + run("$ terraform validate\n$ cat > b.tf <<E\nx\nE"), "b.tf " + late},
		{"a template written last", main + run("$ terraform validate") + titled("a.tftpl"), late},
		{"a folder that nothing reaches", titled("infra/main.tf") + run("$ terraform validate"), "leads to infra/"},
		{"exit code not shown", main + run("$ terraform apply\n$ echo $?"), unseen},
		{"exit code as a wildcard", main + run("$ terraform apply\n$ echo \"$?\"\n…"), unseen},
		{"exit code on the same line", main + run("$ terraform init\n$ terraform apply; echo code $?"), unseen},

		{"plain", main + run("$ terraform validate\n$ terraform output"), ""},
		{"exit code shown", main + run("$ terraform apply\n$ echo $?\n1"), ""},
		{"forgiven, but its output is checked", main + run("$ terraform validate || true\nError: x"), ""},
		{"cleaning up", main + run("$ terraform apply\n$ terraform destroy || true"), ""},
		{"piped and chained", main + run("$ cd . && yes yes | TF_LOG= tofu -chdir=. apply | tail"), ""},
		{"in a group, a loop, and timed", main + run("$ time (for a in b; do { ls; terraform plan; }; done)"), ""},
		{"assigned", main + run("$ a=\"$(terraform plan)\""), ""},
		{"with an assignment", main + run("$ A=$(pwd) terraform plan"), ""},
		{"or else an exit", main + run("$ (terraform plan || exit 1)"), ""},
		{"only read by sed", main + run("$ terraform validate\n$ sed -n 1p main.tf\n$ cp main.tf main.bak"), ""},
		{"console", main + run("$ terraform console\n> 1\n1"), ""},
		{"no files", run("$ terraform version"), ""},
		{"a script", main + fileOf("s.sh", "terraform apply") + run("$ sh s.sh"), ""},
		{"a script made by the shell", main + run("$ echo terraform plan > s\n$ chmod +x s; ./s"), ""},
		{"make", main + fileOf("Makefile", "a:\n\ttofu plan") + run("$ make"), ""},
		{"sh -c", main + run("$ sh -c 'terraform plan'"), ""},
		{"a later file that a command uses", main + run("$ terraform apply") + titled("q.jq") + run("$ jq -f q.jq a"), ""},
		{"a module", fileOf("main.tf", `source = "./m/net"`) + titled("m/net/main.tf") + run("$ terraform init"), ""},
		{"another engine's file", main + run("$ terraform apply") + "~~~hcl title=a.tofu lab engine=tofu\n~~~\n", ""},
	} {
		_, l, findings := parse(c.text)
		if gap := l.Gap("terraform"); findings != nil || (gap == nil) != (c.gap == "") || gap != nil && !strings.Contains(gap.Message, c.gap) {
			t.Errorf("%s: got %+v and %v", c.name, gap, findings)
		}
	}
}

func TestTeachesFormat(t *testing.T) {
	for text, want := range map[string]bool{"$ tofu -chdir=a fmt -check": true, "$ terraform plan\nfmt": false, "$ fmt a": false} {
		if _, l, _ := parse(console("", text)); l.TeachesFormat() != want {
			t.Errorf("%q: want %t", text, want)
		}
	}
}
