package linkcheck

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"
)

// byPath answers /404 with 404, /301/200 with a 301 to /200, and /302?to=URL with a 302 to URL.
func byPath(w http.ResponseWriter, r *http.Request) {
	first, rest, _ := strings.Cut(r.URL.Path[1:], "/")
	if to := r.URL.Query().Get("to"); to != "" {
		w.Header().Set("Location", to)
	} else if rest != "" {
		w.Header().Set("Location", "/"+rest)
	}
	status, _ := strconv.Atoi(first)
	w.WriteHeader(status)
}

func TestStatuses(t *testing.T) {
	const site = "http://site.org"
	newWorld(t, byPath).expect(t, map[string]Result{
		site + "/200":                  {Status: OK},
		site + "/404":                  {Status: Dead, Detail: "404 Not Found"},
		site + "/410":                  {Status: Dead},
		site + "/401":                  {Status: Unknown},
		site + "/403":                  {Status: Unknown, Detail: "403 Forbidden"},
		site + "/429":                  {Status: Unknown},
		site + "/500":                  {Status: Unknown},
		site + "/999":                  {Status: Unknown},
		site + "/301":                  {Status: Unknown},
		site + "/302/200":              {Status: OK},
		site + "/302/301/200":          {Status: OK},
		site + "/301/308/200":          {Status: Moved, Location: site + "/200"},
		site + "/301/302/200#part":     {Status: Moved, Location: site + "/302/200#part"},
		site + "/301?to=/200%23theirs": {Status: Moved, Location: site + "/200#theirs"},
		site + "/301/404":              {Status: Dead, Detail: "redirects to " + site + "/404: 404"},
		site + "/301/403":              {Status: Unknown},
		site + "/302?to=%23again":      {Status: Unknown, Detail: "too many redirects"},
		"https://site.org/200":         {Status: Unknown, Detail: "tls"},
	})
}

func TestEachAddressIsFetchedOnce(t *testing.T) {
	w := newWorld(t, byPath)
	w.expect(t, map[string]Result{"http://site.org/200": {}, "http://SITE.org/200#a": {}, "http://site.org/200#b": {}, "http://site.org/302/200": {}})
	w.expectRequests(t, "HEAD site.org/200", "HEAD site.org/302/200")
}

func TestGetWhereHeadIsRefused(t *testing.T) {
	w := newWorld(t, func(rw http.ResponseWriter, r *http.Request) {
		switch {
		case r.Method == http.MethodGet:
		case r.URL.Path == "/hang-up":
			panic(http.ErrAbortHandler)
		default:
			byPath(rw, r)
		}
	})
	w.expect(t, map[string]Result{"http://site.org/403": {}, "http://site.org/404": {}, "http://site.org/405": {},
		"http://site.org/501": {}, "http://site.org/hang-up": {}})
}

func TestPrivateAddressesAreNeverDialled(t *testing.T) {
	w := newWorld(t, byPath)
	w.expect(t, map[string]Result{
		"http://10.0.0.1/200":                           {Status: Skipped},
		"http://inside.org/200":                         {Status: Skipped, Detail: "resolves to the private address 10.0.0.1"},
		"http://mixed.org/200":                          {Status: Skipped},
		"http://site.org/301?to=http://10.0.0.1/200":    {Status: Skipped, Detail: "redirects to"},
		"http://site.org/302?to=http://inside.org/204":  {Status: Skipped},
		"http://site.org/302?to=http://app.example/200": {Status: Skipped},
		"http://site.org/302?to=ftp://site.org/":        {Status: Skipped},
	})
	w.expectDialledOnly(t, publicAddr+":80")
}

func TestNameThatTurnsPrivate(t *testing.T) {
	var w *world
	w = newWorld(t, func(rw http.ResponseWriter, r *http.Request) {
		w.mu.Lock()
		defer w.mu.Unlock()
		w.names["site.org"] = []string{"10.0.0.1"}
		rw.Header().Set("Connection", "close")
		byPath(rw, r)
	})
	w.expect(t, map[string]Result{"http://site.org/302/200": {Status: Skipped}})
	w.expectDialledOnly(t, publicAddr+":80")
}

func TestAllowedHost(t *testing.T) {
	w := newWorld(t, byPath)
	w.options.AllowHosts = []string{"inside.org", "vpn.internal"}
	w.expect(t, map[string]Result{
		"http://inside.org/200":                        {Status: OK},
		"http://inside.org/302?to=http://10.0.0.2/200": {Status: Skipped},
		"http://site.org/200":                          {Status: OK},
		"http://vpn.internal/200":                      {Status: Unknown},
	})
}

func TestProxy(t *testing.T) {
	w := newWorld(t, byPath)
	w.proxy = &url.URL{Scheme: "http", Host: "proxy.internal:3128"}
	w.options.AllowHosts = []string{"wiki.internal"}
	w.expect(t, map[string]Result{
		"http://site.org/200":      {Status: OK},
		"http://wiki.internal/200": {Status: OK},
		"http://inside.org/200":    {Status: Skipped},
		"http://gone.org/200":      {Status: Unknown, Detail: "proxy"},
	})
	w.expectRequests(t, "HEAD site.org/200", "HEAD wiki.internal/200")
	w.expectDialledOnly(t, "proxy.internal:3128")
}

func TestUnknownNameIsDeadOnlyWhenOnline(t *testing.T) {
	w := newWorld(t, byPath)
	w.options = Options{CacheFile: filepath.Join(t.TempDir(), "links.json"), CacheTTL: time.Hour}
	links := map[string]Result{"http://site.org/200": {Status: OK}, "http://gone.org/": {Status: Dead, Detail: "no such host"}}
	w.expect(t, links)
	w.expect(t, links) // now the only link that works is in the cache

	w.names = nil
	links["http://gone.org/"] = Result{Status: Unknown, Detail: "offline"}
	links["http://other.org/200"] = Result{Status: Unknown, Detail: "offline"}
	w.expect(t, links)
}

func TestNoRoute(t *testing.T) {
	w := newWorld(t, byPath)
	w.dialErr = errors.New("network is unreachable")
	w.expect(t, map[string]Result{"http://site.org/404": {Status: Unknown, Detail: "unreachable"}})
}

func TestRetryAfter(t *testing.T) {
	var calls atomic.Int32
	w := newWorld(t, func(rw http.ResponseWriter, r *http.Request) {
		if calls.Add(1) == 1 || r.URL.Path != "/once" {
			rw.Header().Set("Retry-After", "30")
			rw.WriteHeader(http.StatusTooManyRequests)
		}
	})
	w.expect(t, map[string]Result{"http://site.org/once": {Status: OK}})
	if w.slept <= 0 || w.slept > 30*time.Second {
		t.Errorf("paused for %v, want what is left of 30 s", w.slept)
	}
	w.expect(t, map[string]Result{"http://site.org/always": {Status: Unknown, Detail: "429"}})
	w.expectRequests(t, "HEAD site.org/always", "HEAD site.org/always", "HEAD site.org/always")
}

func TestRetryAt(t *testing.T) {
	now := time.Date(2026, 9, 11, 12, 0, 0, 0, time.UTC)
	for header, want := range map[string]time.Time{
		"120": now.Add(2 * time.Minute), "Fri, 11 Sep 2026 12:00:10 GMT": now.Add(10 * time.Second), "": {}, "-1": {}, "soon": {},
	} {
		if got := retryAt(header, now); !got.Equal(want) {
			t.Errorf("%q: got %v, want %v", header, got, want)
		}
	}
}

func many(want Result) map[string]Result {
	links := map[string]Result{}
	for i := range 30 {
		links[fmt.Sprintf("http://site.org/%d", i)] = want
	}
	return links
}

func TestHostIsLeftAlone(t *testing.T) {
	for name, c := range map[string]struct {
		handler http.HandlerFunc
		timeout time.Duration
		most    int
	}{
		"when it asks for a long pause": {func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Retry-After", "3600")
			w.WriteHeader(http.StatusServiceUnavailable)
		}, time.Minute, maxPerHost},
		"when it never answers": {func(_ http.ResponseWriter, r *http.Request) {
			<-r.Context().Done()
		}, 20 * time.Millisecond, maxTimeouts + maxPerHost},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, c.handler)
			w.timeout = c.timeout
			w.expect(t, many(Result{Status: Unknown}))
			w.mu.Lock()
			defer w.mu.Unlock()
			if len(w.requests) > c.most {
				t.Errorf("%d requests, want %d at most", len(w.requests), c.most)
			}
		})
	}
}

func TestConcurrencyPerHostIsBounded(t *testing.T) {
	var open atomic.Int32
	newWorld(t, func(http.ResponseWriter, *http.Request) {
		defer open.Add(-1)
		if n := open.Add(1); n > maxPerHost {
			t.Errorf("%d requests at once", n)
		}
		time.Sleep(time.Millisecond) // room for others to come in
	}).expect(t, many(Result{Status: OK}))
}

func TestCancel(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	w := newWorld(t, func(_ http.ResponseWriter, r *http.Request) {
		cancel()
		<-r.Context().Done()
	})
	if _, err := w.check(ctx, "http://site.org/a", "http://site.org/b", "http://site.org/c"); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestCache(t *testing.T) {
	w := newWorld(t, byPath)
	file := filepath.Join(t.TempDir(), "new", "links.json")
	w.options = Options{CacheFile: file, CacheTTL: time.Hour}
	links := map[string]Result{
		"http://site.org/301/200#a": {Status: Moved, Detail: "301", Location: "http://site.org/200#a"},
		"http://site.org/204":       {Status: OK},
		"http://site.org/404":       {Status: Dead},
		"http://site.org/429":       {Status: Unknown},
	}
	failures := []string{"GET site.org/404", "HEAD site.org/404", "HEAD site.org/429"}
	all := []string{failures[0], "HEAD site.org/200", "HEAD site.org/204", "HEAD site.org/301/200", failures[1], failures[2]}
	w.expect(t, links)
	w.expect(t, links)
	w.expectRequests(t, failures...)

	for offset, want := range map[time.Duration]int{0: 2, time.Hour: 0, -time.Hour: 0} {
		if got := len(loadCache(file, time.Hour, time.Now().Add(offset)).Links); got != want {
			t.Errorf("with the clock moved by %v, %d entries are left, want %d", offset, got, want)
		}
	}

	if err := os.WriteFile(file, []byte(`{"version": 1, "li`), 0o666); err != nil {
		t.Fatal(err)
	}
	w.expect(t, links)
	w.expectRequests(t, all...)

	w.options.CacheTTL = 0
	w.expect(t, links)
	w.expectRequests(t, all...)

	w.options = Options{CacheFile: filepath.Join(file, "below-a-file"), CacheTTL: time.Hour}
	if results, err := w.check(t.Context(), "http://site.org/200"); err == nil || len(results) != 1 {
		t.Errorf("got %v, %v, want the result and an error", results, err)
	}
}

// The only test on the system's network: its links name its own server, by address.
func TestCheckOnLoopback(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(byPath))
	defer server.Close()
	link := server.URL + "/404"
	for want, allow := range map[Status][]string{Skipped: nil, Dead: {server.Listener.Addr().String()}} {
		if got, err := Check(t.Context(), []string{link}, Options{AllowHosts: allow}); err != nil || got[link].Status != want {
			t.Errorf("allowing %q: got %+v, %v", allow, got, err)
		}
	}
}
