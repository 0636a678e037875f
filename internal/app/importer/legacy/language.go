package legacy

import (
	"slices"
	"strings"
)

// The list is short because a folder named ci, io or ts is seldom a language's.
const commonLanguages = "ar bg bs ca cs da de el en es fa fi fr he hi hr hu id it ja ka kn ko nl no pl pt ro ru sk sr sv th tr uk ur vi zh"

var languageShape = Pattern(`^([a-z]{2})(?:-[A-Za-z]{2}|-Han[st])?$`)

// IsLanguage reports whether a folder's name or a file's suffix is surely a language's code.
func IsLanguage(code string) bool {
	m := languageShape().FindStringSubmatch(code)
	return m != nil && slices.Contains(strings.Fields(commonLanguages), m[1])
}

// BaseLanguage cuts the region from a locale: fr_FR and fr-fr give fr.
func BaseLanguage(locale string) string {
	base, _, _ := strings.Cut(strings.ReplaceAll(locale, "_", "-"), "-")
	return strings.ToLower(strings.TrimSpace(base))
}
