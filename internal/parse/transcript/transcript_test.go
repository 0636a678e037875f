package transcript

import (
	"fmt"
	"strings"
	"testing"
)

// In want, each line is a letter: Command, input, + for their later lines (> after a prompt),
// output or # for a comment. A command with a problem is !.
var grammar = []struct{ name, text, want string }{
	{"command and output", "$ ls\nmain.tf\n$ pwd", "CoC"},
	{"no space after the dollar", "$ a\n$ls\n$\n $ ls", "Cooo"},
	{"no prompt at all", "ls\n\n# c\nfor a in b; do\n# c\nd; done", "C##C++"},
	{"backslashes", "$ a \\\n  b \\\n  c\nd", "C++o"},
	{"backslash before a prompt", "$ a \\\n  b \\\n$ c", "!+C"},
	{"escaped backslash", "$ echo \\\\\n\\", "Co"},
	{"backslash in a comment", "$ ls # C:\\\nout", "Co"},
	{"backslash in output", "$ ls\na \\\n$ ls", "CoC"},
	{"pipe", "$ a |\n  b\nout", "C+o"},
	{"and, or", "$ a &&\n  b ||\n  c\nout", "C++o"},
	{"ends with an operator", "$ a &\nout\n$ b;\nout\n$ # c\nout", "CoCoCo"},
	{"open quote", "$ echo 'a\nb'\na\nb", "C+oo"},
	{"quote never closed", "$ echo it's\nout\n$ echo it's\nout", "!o!o"},
	{"loop", "$ for a in b; do\n  echo $a\ndone\nb", "C++o"},
	{"if, function, substitution", "$ if a\nthen b\nfi\n$ f() {\n a\n}\n$ a=$(\nb\n)\nout", "C++C++C++o"},
	{"second prompts", "$ a \\\n> -var a=1\nout", "C>o"},
	{"second prompts in a loop", "$ for a in b\n> do\n>\n> c; done\n> out", "C>>>o"},
	{"second prompts in a heredoc", "$ cat <<E\n> a\n> E\na", "C>>o"},
	{"a quote in a heredoc", "$ cat <<E\n> a\nE\n> a", "C++o"},
	{"redirection after a backslash", "$ a \\\n> plan.txt\n$ a \\\n  > b c", "C+C+"},
	{"heredoc", "$ cat <<EOF\n$ not a command\nEOF\nout", "C++o"},
	{"quoted heredoc", "$ cat > a <<'THE END'\nx \\\nTHE END\nout", "C++o"},
	{"indented heredoc", "$ cat <<-\\EOF | wc\n\tx\n\tEOF\n1", "C++o"},
	{"heredoc end must stand alone", "$ cat <<EOF\n EOF\nEOF\nout", "C++o"},
	{"two heredocs", "$ cat <<A; cat << \"B\"\nB\nA\nB\nout", "C+++o"},
	{"heredoc before a backslash", "$ cat <<EOF \\\n  > a\nx\nEOF\nout", "C+++o"},
	{"heredoc in a substitution", "$ a=$(cat <<E\n$ x\nE\n)\nout", "C+++o"},
	{"unclosed heredoc", "$ cat <<EOF\n$ ls", "!+"},
	{"here-string", "$ cat <<<EOF\nEOF", "Co"},
	{"shift", "$ echo $((1 << n))\n4\n$ ((a <<= b))\nout", "CoCo"},
	{"quoted operator", "$ grep '<<EOT' a \"<<B\"\nx", "Co"},
	{"placeholders", "$ terraform import <ADDRESS> <the id>\nout", "Co"},
	{"a mistake", "$ a (b) \\\n c\nout", "!+o"},
	{"Unix prompts", "me@host:~$ a\nroot@h:/my dir# b\n[me@h d]$ c\n(venv) me@h:~/a$ d\nme@Mac infra % e\n~/a $ f\n$\u00a0g", "CCCCCCC"},
	{"not prompts", "$ a\nme@example.org: 5$ a month\ngit@host:a/b.git\n100% done\nPS: a > b\n~> 5.0", "Cooooo"},
	{"Windows prompts", "PS C:\\> cd a\\\nPS C:\\a> b `\n>> -c\nout\nC:\\a>d ^\n e", "CC>oC+"},
	{"comments", "# a\n$ ls\nout\n\n# b\n# c\n$ ls\n# d", "#Co###C#"},
	{"printed comments", "$ cat a\n# b\nc\n$ d\n  # e\n$ f\n# aws_vpc.a will be created\n$ g\n# module.a[0].b.c:", "CooCoCoCo"},
	{"console", "$ terraform console\n> 1 + 1\n2\n# c\n> 3\n$ ls\n> a", "Cio#iCo"},
	{"console with options", "$ TF_VAR_a='b c' tofu -chdir=x console -var 'n=a;b'\n> var.n", "Ci"},
	{"console on two lines", "$ terraform console \\\n> -var n=1\n> var.n", "C>i"},
	{"console after cd", "$ cd a && terraform console\n> 1", "Ci"},
	{"console already open", "> 1\n1", "io"},
	{"input on several lines", "$ terraform console\n> merge(\n  { a = \")\" },\n)\n{\n}", "Ci++oo"},
	{"input never closed", "$ terraform console\n> max(1\nError\n> 2", "Cioi"},
	{"piped console", "$ echo 1 | terraform console\n> a\n$ terraform console < in\n> a", "CoCo"},
	{"not a console", "$ terraform output console\n> a", "Co"},
}

func TestGrammar(t *testing.T) {
	for _, c := range grammar {
		got := ""
		for _, e := range Read("console", c.text+"\n") {
			if e.Problem != "" {
				got += "!"
			} else {
				got += string("o#Ci"[e.Kind])
			}
			for _, line := range e.Lines[1:] {
				got += (line.Prompt + "+")[:1]
			}
		}
		if got != c.want {
			t.Errorf("%s: got %s, want %s", c.name, got, c.want)
		}
	}
}

func TestWhichFencesAreRead(t *testing.T) {
	for _, c := range []struct {
		lang, code string
		read       bool
	}{{"bash", "ls\n", true}, {"", "ls\n", false}, {"", "# a\n$ ls\n", true}, {"powershell", "ls\n", false}, {"powershell", "PS> ls\n", true}, {"json", "$ ls\n", false}} {
		if read := Read(c.lang, c.code) != nil; read != c.read {
			t.Errorf("%s %q: read is %t", c.lang, c.code, read)
		}
	}
}

func TestAScriptLabelOnConsoleInput(t *testing.T) {
	if input, script := Read("shell", "> max(1)\n1\n"), Read("shell", "> /tmp/log\nls\n"); input[0].Kind != Input || script[0].Kind != Command {
		t.Errorf("got %+v and %+v", input, script)
	}
}

func TestCalls(t *testing.T) {
	const code = "$ A=1 sudo -E ./tofu -chdir=a plan \\\n> -var 'a=b c' \"$x\" <ID> | jq . >out\nterraform no\n$ for a in $(terraform output); do echo a\\ b; done\n"
	var got []string
	for _, call := range Calls(Read("console", code)...) {
		text := call.Subcommand() + ":"
		for _, w := range call {
			if typed := code[w.Span.Start:w.Span.End]; w.Literal && typed == w.Text {
				text += " " + w.Text
			} else {
				text += fmt.Sprintf(" [%s|%s|%t]", typed, w.Text, w.Literal)
			}
		}
		got = append(got, text)
	}
	const want = `plan: sudo -E ./tofu -chdir=a plan -var ['a=b c'|a=b c|true] ["$x"|"$x"|false] [<ID>|<ID>|false]
: jq .
output: terraform output
: echo [a\ b|a b|true]`
	if strings.Join(got, "\n") != want {
		t.Errorf("got:\n%s", strings.Join(got, "\n"))
	}
}

func FuzzRead(f *testing.F) {
	for _, c := range grammar {
		f.Add(c.text)
	}
	f.Fuzz(func(t *testing.T, code string) {
		entries, rebuilt := Read("console", code), ""
		for _, e := range entries {
			for _, line := range e.Lines {
				if line.Offset != len(rebuilt) {
					t.Fatalf("%+v is not at %d", line, len(rebuilt))
				}
				rebuilt += line.Prompt + line.Text
			}
		}
		if rebuilt != code {
			t.Errorf("the entries spell %q", rebuilt)
		}
		for _, call := range Calls(entries...) {
			for _, w := range call {
				if w.Span.Start > w.Span.End || w.Span.End > len(code) {
					t.Errorf("%+v is out of the code", w)
				}
			}
		}
	})
}
