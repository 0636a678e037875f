package output

// Windows ignores the read-only attribute of a folder.
func isWritable(string) bool { return true }
