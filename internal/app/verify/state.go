package verify

import (
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"
)

// state is the part of a .tfstate file that says whether anything is left to destroy.
type state struct {
	Lineage   string
	Serial    int
	Backend   struct{ Type string } // in .terraform/terraform.tfstate
	Resources []struct {
		Mode      string
		Instances []json.RawMessage
	}
}

// holdsResources reports whether removing dir could orphan something that a lab created.
// State that is damaged, or in a remote backend, counts unless the lab ran to its end.
func holdsResources(dir string, finished bool) bool {
	latest := map[string]state{} // by lineage, so that a copy made along the way does not count
	unsure := false
	_ = filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() && filepath.Ext(path) == ".tfstate" {
			s, known := readState(path)
			unsure = unsure || !known
			if other, seen := latest[s.Lineage]; !seen || s.Serial > other.Serial || s.Serial == other.Serial && s.manages() {
				latest[s.Lineage] = s
			}
		}
		return nil
	})
	for _, s := range latest {
		if s.manages() {
			return true
		}
	}
	return unsure && !finished
}

func readState(path string) (s state, known bool) {
	text, err := os.ReadFile(path)
	if err == nil && len(text) > 0 { // an engine makes the file before it has anything to record
		err = json.Unmarshal(text, &s)
	}
	return s, err == nil && (s.Backend.Type == "" || s.Backend.Type == "local")
}

func (s state) manages() bool {
	for _, resource := range s.Resources {
		if resource.Mode == "managed" && len(resource.Instances) > 0 {
			return true
		}
	}
	return false
}
