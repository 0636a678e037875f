// Command build is cursus, under the name that `go run ./cmd/build` gives it.
package main

import "cursus/internal/cli"

func main() { cli.Main() }
