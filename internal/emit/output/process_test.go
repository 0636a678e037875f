package output

import (
	"bufio"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"
)

// edition returns the nth of a run of sites. From one to the next, pages stay, change, come and go,
// and a file and a folder trade places.
func edition(n int) files {
	site := files{}
	for i := range 12 {
		site[fmt.Sprintf("same/%d/index.html", i)] = "same"
		site[fmt.Sprintf("changed/%d/index.html", i)] = strings.Repeat(strconv.Itoa(n), 20_000)
		site[fmt.Sprintf("only-%d/%d/index.html", n, i)] = "only"
		site[fmt.Sprintf("turn/%d", i)+strings.Repeat("/x", (n+i)%2)] = "turn"
	}
	return site
}

// TestMain lets the test program stand in for a build: it then builds one edition, and says when it commits.
func TestMain(m *testing.M) {
	dir := os.Getenv("BUILD_DIR_FOR_TEST")
	if dir == "" {
		os.Exit(m.Run())
	}
	n, _ := strconv.Atoi(os.Args[1])
	fmt.Println("begin")
	s, err := Begin(dir)
	if err == nil {
		_ = edition(n).putInto(s) // Commit repeats the error
		fmt.Println("commit")
		_, err = s.Commit()
	}
	if err != nil {
		fmt.Println(err)
		os.Exit(1)
	}
}

func builder(dir string, n int) *exec.Cmd {
	cmd := exec.Command(os.Args[0], strconv.Itoa(n))
	cmd.Env = append(os.Environ(), "BUILD_DIR_FOR_TEST="+dir, "GORACE=atexit_sleep_ms=0")
	return cmd
}

// kill starts a build, and ends it a while after it has reached a phase.
func kill(t *testing.T, cmd *exec.Cmd, phase string, after time.Duration) {
	t.Helper()
	out, err := cmd.StdoutPipe()
	must(t, err)
	must(t, cmd.Start())
	lines := bufio.NewScanner(out)
	for lines.Text() != phase {
		if !lines.Scan() {
			t.Fatalf("the build never reached %q", phase)
		}
	}
	time.Sleep(after)
	_ = cmd.Process.Kill() // it may have finished
	_ = cmd.Wait()
}

// The moments are spread over a build, but whichever is hit, the checks must hold.
func TestKilledBuilds(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	editions := []files{edition(0), edition(1), edition(2), edition(3)}
	want := editions[3].clean(t)
	for round := range 30 {
		site := t.TempDir()
		dir := filepath.Join(site, "dist")
		if round%3 > 0 {
			editions[0].build(t, dir)
		}
		for n := 1; n <= 2; n++ {
			phase := []string{"begin", "commit", "commit"}[random.IntN(3)]
			kill(t, builder(dir, n), phase, time.Duration(random.Int64N(50_000<<random.IntN(10))))
			must(t, Check(dir, site))
			expectWhole(t, dir, editions)
		}
		editions[3].build(t, dir)
		expectFolder(t, dir, want)
	}
}

// expectWhole checks that each file outside staging is that of some edition.
func expectWhole(t *testing.T, dir string, editions []files) {
	t.Helper()
	if _, err := os.Stat(dir); err != nil {
		return // killed before it began
	}
	for path, text := range snapshot(t, dir) {
		whole := strings.HasPrefix(path, ownPrefix) || strings.HasSuffix(path, "/")
		for _, site := range editions {
			whole = whole || text != "" && site[path] == text
		}
		if !whole {
			t.Fatalf("%s has %d bytes that no build wrote", path, len(text))
		}
	}
}

func TestBuildsAtOnceDoNotMix(t *testing.T) {
	const builds = 3
	var clean [builds]files
	for n := range builds {
		clean[n] = edition(n).clean(t)
	}
	for range 5 {
		dir := filepath.Join(t.TempDir(), "new", "dist")
		var group errgroup.Group
		for n := range builds {
			group.Go(func() error {
				if out, err := builder(dir, n).CombinedOutput(); err != nil {
					return fmt.Errorf("%w: %s", err, out)
				}
				return nil
			})
		}
		must(t, group.Wait())
		last := snapshot(t, dir)["changed/0/index.html"][0] - '0'
		expectFolder(t, dir, clean[last])
	}
}

// A first build that gives up takes the folder away under those that wait for it.
func TestBuildAmongAbortedOnes(t *testing.T) {
	site := files{"a/page": "1"}
	want := site.clean(t)
	for range 100 {
		dir := filepath.Join(t.TempDir(), "new", "dist")
		var group errgroup.Group
		for range 3 {
			group.Go(func() error {
				s, err := Begin(dir)
				if err == nil {
					s.Abort()
				}
				return err
			})
		}
		site.build(t, dir)
		must(t, group.Wait())
		expectFolder(t, dir, want)
	}
}

// A limit on file size stops a write part way, as a full disk does, and binds root too.
func TestWriteThatFailsMidway(t *testing.T) {
	sh, err := exec.LookPath("sh")
	if err != nil || filepath.Separator != '/' {
		t.Skip("needs a Unix shell's ulimit")
	}
	dir := t.TempDir()
	edition(0).build(t, dir)
	before := snapshot(t, dir)

	cmd := builder(dir, 1)
	cmd.Path, cmd.Args = sh, append([]string{"sh", "-c", `ulimit -f 8 && exec "$0" "$@"`}, cmd.Args...)
	if out, err := cmd.CombinedOutput(); err == nil || !strings.Contains(string(out), "file too large") {
		t.Fatalf("got %v: %s", err, out)
	}
	expectFolder(t, dir, before)

	edition(1).build(t, dir)
	expectFolder(t, dir, edition(1).clean(t))
}

func TestCommitThatFailsMidway(t *testing.T) {
	dir := t.TempDir()
	editions := []files{edition(0), edition(1), edition(2)}
	editions[0].build(t, dir)
	s, err := Begin(dir)
	must(t, err)
	must(t, editions[1].putInto(s))
	// Among the last renames is now one of a file onto a folder.
	must(t, os.RemoveAll(filepath.Join(dir, stagedSite, "same")))
	files{"same": "in the way"}.plant(t, filepath.Join(dir, stagedSite))
	_, err = s.Commit()
	expectError(t, err, "cannot update")
	expectWhole(t, dir, editions)

	editions[2].build(t, dir)
	expectFolder(t, dir, editions[2].clean(t))
}
