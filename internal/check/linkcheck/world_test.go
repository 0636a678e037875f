package linkcheck

import (
	"context"
	"maps"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
)

// A world is a made-up network. Names come from a table, and whatever address is dialled, the
// connection goes to the test's own server on loopback. So no test can reach anything else,
// even if the filter breaks.
type world struct {
	server  *httptest.Server
	names   map[string][]string
	proxy   *url.URL
	dialErr error
	timeout time.Duration
	options Options

	mu       sync.Mutex
	requests []string // "HEAD site.org/a"
	dialled  []string
	slept    time.Duration // the longest pause; none is really made
}

// publicAddr is only ever a label, in the table and in dialled.
const publicAddr = "172.32.0.1"

func newWorld(t *testing.T, handler http.HandlerFunc) *world {
	w := &world{timeout: time.Minute, names: map[string][]string{
		"site.org": {publicAddr}, "other.org": {publicAddr}, "inside.org": {"10.0.0.1"}, "mixed.org": {publicAddr, "::1"},
	}}
	w.server = httptest.NewServer(http.HandlerFunc(func(rw http.ResponseWriter, r *http.Request) {
		w.mu.Lock()
		w.requests = append(w.requests, r.Method+" "+r.Host+r.URL.Path)
		w.mu.Unlock()
		handler(rw, r)
	}))
	t.Cleanup(w.server.Close)
	return w
}

func (w *world) lookup(_ context.Context, _, host string) (addrs []netip.Addr, err error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, text := range w.names[host] {
		addrs = append(addrs, netip.MustParseAddr(text))
	}
	if addrs == nil {
		return nil, &net.DNSError{Err: "no such host", Name: host, IsNotFound: true}
	}
	return addrs, nil
}

func (w *world) dial(_ context.Context, _, address string) (net.Conn, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.dialled = append(w.dialled, address)
	if w.dialErr != nil {
		return nil, w.dialErr
	}
	return net.Dial("tcp", w.server.Listener.Addr().String())
}

func (w *world) check(ctx context.Context, urls ...string) (map[string]Result, error) {
	w.mu.Lock()
	w.requests = nil
	w.mu.Unlock()
	c := newChecker(network{w.lookup, w.dial, http.ProxyURL(w.proxy)}, w.options.AllowHosts)
	c.timeout = w.timeout
	c.sleep = func(_ context.Context, d time.Duration) {
		w.mu.Lock()
		defer w.mu.Unlock()
		w.slept = max(w.slept, d)
	}
	return c.check(ctx, urls, w.options)
}

// expect checks the links that want names. A result's Detail need only hold the wanted one.
func (w *world) expect(t *testing.T, want map[string]Result) {
	t.Helper()
	results, err := w.check(t.Context(), slices.Collect(maps.Keys(want))...)
	if err != nil || len(results) != len(want) {
		t.Fatalf("got %v, %v", results, err)
	}
	for link, want := range want {
		if got := results[link]; got.Status != want.Status || got.Location != want.Location || !strings.Contains(got.Detail, want.Detail) {
			t.Errorf("%s: got %+v, want %+v", link, got, want)
		}
	}
}

// expectRequests compares what the server saw in the last check, in sorted order.
func (w *world) expectRequests(t *testing.T, want ...string) {
	t.Helper()
	w.mu.Lock()
	defer w.mu.Unlock()
	if got := slices.Sorted(slices.Values(w.requests)); !slices.Equal(got, want) {
		t.Errorf("the server saw %q, want %q", got, want)
	}
}

func (w *world) expectDialledOnly(t *testing.T, want string) {
	t.Helper()
	w.mu.Lock()
	defer w.mu.Unlock()
	if got := slices.Compact(slices.Clone(w.dialled)); !slices.Equal(got, []string{want}) {
		t.Errorf("dialled %q, want only %s", got, want)
	}
}
