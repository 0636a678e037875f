package legacy

import (
	"time"

	"cursus/internal/parse/content"
)

// Day writes a date as YYYY-MM-DD, so that days compare as text. What is no date stays as it is.
func Day(text string) string {
	if day, ok := content.ReadDay(text); ok {
		return day.Format(time.DateOnly)
	}
	return text
}

// IsDay reports whether text is YYYY-MM-DD.
func IsDay(text string) bool {
	_, err := time.Parse(time.DateOnly, text)
	return err == nil
}
