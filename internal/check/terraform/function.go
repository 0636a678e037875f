package terraform

import (
	"slices"
	"strings"

	"cursus/internal/parse/tf"
)

// functions is what `metadata functions -json` lists in Terraform 1.15 or OpenTofu 1.11, sorted.
var functions = strings.Fields(`
	abs abspath alltrue anytrue base64decode base64encode base64gunzip base64gzip base64sha256 base64sha512
	basename bcrypt can ceil chomp chunklist cidrcontains cidrhost cidrnetmask cidrsubnet cidrsubnets
	coalesce coalescelist compact concat contains convert csvdecode dirname distinct element endswith
	ephemeralasnull file filebase64 filebase64sha256 filebase64sha512 fileexists filemd5 fileset filesha1
	filesha256 filesha512 flatten floor format formatdate formatlist indent index issensitive join
	jsondecode jsonencode keys length log lookup lower matchkeys max md5 merge min nonsensitive one parseint
	pathexpand plantimestamp pow range regex regexall replace reverse rsadecrypt sensitive setintersection
	setproduct setsubtract setunion sha1 sha256 sha512 signum slice sort split startswith strcontains strrev
	substr sum templatefile templatestring textdecodebase64 textencodebase64 timeadd timecmp timestamp title
	tobool tolist tomap tonumber toset tostring transpose trim trimprefix trimspace trimsuffix try upper
	urldecode urlencode uuid uuidv5 values yamldecode yamlencode zipmap
`)

// otherCalls are written like functions: type constructors, and Packer's near namesake of uuidv5.
var otherCalls = []string{"list", "map", "object", "optional", "set", "tuple", "type", "uuidv4"}

var callable = slices.Sorted(slices.Values(slices.Concat(functions, otherCalls)))

func isCallable(name string) bool {
	_, found := slices.BinarySearch(callable, name)
	return found
}

// nearFunction returns the function that name misspells. A name far from any is left alone:
// it may come from a later release or another tool, or stand for any function.
func nearFunction(name string) (string, bool) {
	if isCallable(name) || strings.Contains(name, "::") {
		return "", false
	}
	return tf.Misspelling(name, callable)
}
