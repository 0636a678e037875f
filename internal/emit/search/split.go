package search

import (
	"bytes"
	"fmt"
	"hash/crc32"
)

// split is a sequence of JSON values, cut into files that each hold an array.
type split[K any] struct {
	pieces []piece[K]
	files  []File
}

// newSplit fills files to about limit bytes. It calls write for each of count values, and first for
// the value that starts each file.
func newSplit[K any](kind string, count, limit int, first func(int) K, write func([]byte, int) []byte) split[K] {
	s := split[K]{pieces: []piece[K]{}}
	var buffer []byte
	for i := 0; i < count; {
		key := first(i)
		buffer = append(buffer[:0], '[')
		for ; i < count && len(buffer) < limit; i++ {
			buffer = append(write(buffer, i), ',')
		}
		buffer[len(buffer)-1] = ']'
		name := fmt.Sprintf("%s-%d-%08x.json", kind, len(s.files), crc32.ChecksumIEEE(buffer))
		s.pieces = append(s.pieces, piece[K]{key, name})
		s.files = append(s.files, File{name, bytes.Clone(buffer)})
	}
	return s
}
