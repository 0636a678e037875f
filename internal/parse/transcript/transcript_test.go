package transcript

import (
	"strings"
	"testing"
)

func TestClassify(t *testing.T) {
	letters := map[Kind]string{Output: "o", Command: "C", Continuation: "+", Input: "i"}
	for _, c := range []struct{ name, text, want string }{
		{"command and output", "$ ls\nmain.tf\n$ pwd", "CoC"},
		{"no space after the dollar", "$ls\n$\n $ ls", "ooo"},
		{"backslashes", "$ a \\\n  b \\\n$ c\nd", "C++o"},
		{"escaped backslash", "$ echo \\\\\n\\", "Co"},
		{"backslash in a comment", "$ ls # C:\\\nout", "Co"},
		{"backslash in output", "$ ls\na \\\n$ ls", "CoC"},
		{"heredoc", "$ cat <<EOF\n$ not a command\nEOF\nout", "C++o"},
		{"quoted heredoc", "$ cat > a <<'THE END'\nx \\\nTHE END\nout", "C++o"},
		{"indented heredoc", "$ cat <<-\\EOF | wc\n\tx\n\tEOF\n1", "C++o"},
		{"heredoc end must stand alone", "$ cat <<EOF\n EOF\nEOF\nout", "C++o"},
		{"two heredocs", "$ cat <<A; cat << \"B\"\nB\nA\nB\nout", "C+++o"},
		{"heredoc before a backslash", "$ cat <<EOF \\\n  > a\nx\nEOF\nout", "C+++o"},
		{"unclosed heredoc", "$ cat <<EOF\n$ ls", "C+"},
		{"here-string", "$ cat <<<EOF\nEOF", "Co"},
		{"shift", "$ echo $((1 << 2))\n4", "Co"},
		{"quoted operator", "$ grep '<<EOT' a \"<<B\"\nx", "Co"},
		{"console", "$ terraform console\n> 1 + 1\n2\n> 3\n$ ls\n> a", "CioiCo"},
		{"console with options", "$ TF_VAR_a='b c' tofu -chdir=x console -var 'n=a;b'\n> var.n", "Ci"},
		{"console on two lines", "$ terraform console \\\n  -var n=1\n> var.n", "C+i"},
		{"piped console", "$ echo 1 | terraform console\n> a\n$ terraform console < in\n> a", "CoCo"},
		{"not a console", "$ terraform output console\n> a", "Co"},
	} {
		got := ""
		for _, kind := range Classify(strings.Split(c.text, "\n")) {
			got += letters[kind]
		}
		if got != c.want {
			t.Errorf("%s: got %s, want %s", c.name, got, c.want)
		}
	}
}
