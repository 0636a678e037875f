package search

// A query fetches a text file for each page that it shows, so they are small; hosts limit the number
// of files, so they grow on a very large site.
const (
	chunkBytes = 40 << 10
	maxChunks  = 400
)

// chunks writes each page as [title, URL, context, description, [id, heading, text]…].
func chunks(pages []Page) split[int] {
	total := 0
	for _, page := range pages {
		for _, section := range page.Sections {
			total += len(section.Text)
		}
	}
	first := func(i int) int { return i }
	return newSplit("texts", len(pages), max(chunkBytes, total/maxChunks), first, func(out []byte, i int) []byte {
		page := pages[i]
		out = openArray(out, page.Title, page.URL, page.Context, page.Description)
		for _, section := range page.Sections {
			out = append(openArray(append(out, ','), section.ID, section.Heading, section.Text), ']')
		}
		return append(out, ']')
	})
}

func openArray(out []byte, values ...string) []byte {
	separator := byte('[')
	for _, value := range values {
		out = appendString(append(out, separator), value)
		separator = ','
	}
	return out
}

// appendString writes text as a JSON string on one line: an excerpt has no use for line ends or
// indentation, so each run of spaces and control characters becomes one space.
func appendString(out []byte, text string) []byte {
	out = append(out, '"')
	for i := range len(text) {
		switch c := text[i]; {
		case c <= ' ':
			if out[len(out)-1] != ' ' {
				out = append(out, ' ')
			}
		case c == '"' || c == '\\':
			out = append(out, '\\', c)
		default:
			out = append(out, c)
		}
	}
	return append(out, '"')
}
