// Command cursus compiles a Terraform course into a static site, and refuses to publish what is wrong.
package main

import "cursus/internal/cli"

func main() { cli.Main() }
