package terraform

import "cursus/internal/parse/tf"

func file(path, code string) Source {
	_, snippet := tf.Analyze(code, tf.Options{Title: path, Plain: true})
	return Source{Path: path, Code: code, Snippet: snippet}
}
