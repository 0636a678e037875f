package schema

import (
	"errors"
	"fmt"
	"hash/crc32"
	"strconv"
	"strings"

	"github.com/hashicorp/go-version"
)

// A schema is saved as a header, then one line for each block, sorted so that a block is found
// without reading the others:
//
//	cursus-schema 1 hashicorp/aws 6.46.0 5f0e3c1a
//	#0d3b9a71c2 device_name:r volume_size:oc:"number"
//	resource.aws_instance ami:oc ebs_block_device:b:set,0,0,#0d3b9a71c2 tags:o:["map","string"]
//
// The header ends with the CRC-32 of the lines. A line is a key, then "deprecated" if the block
// is, then its members as name:flags:type. The type is a string if it is left out, else cty's
// JSON, else nesting,min,max,key. A nested block's key is a hash of its members, so that the
// thousands that are alike are written once.
const (
	// Extension ends the name of a schema's file.
	Extension = ".schema"

	magic          = "cursus-schema"
	formatVersion  = 1
	configKey      = "provider"
	deprecatedMark = "deprecated"
	blockFlag      = "b"
)

func typeKey(kind Kind, name string) string { return string(kind) + "." + name }

// flags gives the letter of each of an attribute's flags, in the order that they are written.
func (a *Attribute) flags() (letters string, values []*bool) {
	return "rocswd", []*bool{&a.Required, &a.Optional, &a.Computed, &a.Sensitive, &a.WriteOnly, &a.Deprecated}
}

// The reasons that Parse gives.
var (
	ErrNotSchema   = errors.New("this file is not a provider's schema")
	ErrLaterFormat = errors.New("this schema was saved by a later Cursus")
	ErrDamaged     = errors.New("this schema was cut short or changed after it was saved")
)

// Parse reads a saved schema.
func Parse(text string) (*Provider, error) {
	header, body, _ := strings.Cut(strings.TrimSpace(text), "\n")
	p, err := parseHeader(header)
	if err != nil {
		return nil, err
	}
	if p.checksum != checksum(body) {
		return nil, ErrDamaged
	}
	p.lines = body
	return p, nil
}

func parseHeader(header string) (*Provider, error) {
	fields := strings.Fields(header)
	if len(fields) < 2 || fields[0] != magic {
		return nil, ErrNotSchema
	}
	format, _ := strconv.Atoi(fields[1])
	if format > formatVersion {
		return nil, fmt.Errorf("%w, in format %d", ErrLaterFormat, format)
	}
	if format != formatVersion || len(fields) != 5 {
		return nil, ErrDamaged
	}
	source, sourceErr := ParseSource(fields[2])
	number, versionErr := version.NewVersion(fields[3])
	if sourceErr != nil || versionErr != nil {
		return nil, ErrDamaged
	}
	return &Provider{Source: source, Version: number, checksum: fields[4], blocks: map[string]*Block{}}, nil
}

func checksum(body string) string { return fmt.Sprintf("%08x", crc32.ChecksumIEEE([]byte(body))) }
