package linkcheck

import (
	"context"
	"errors"
	"net"
	"net/http"
	"net/url"
	"strconv"
	"sync"
	"time"
)

const (
	maxInFlight = 16
	maxPerHost  = 2
	maxTries    = 3                // of a request that is answered with Retry-After
	maxPause    = 30 * time.Second // a host that asks for more is left alone
	maxTimeouts = 3                // in a row, before a host is left alone
)

var (
	errBusy   = errors.New("the host asks to be left alone for now")
	errSilent = errors.New("the host keeps timing out")
)

// A checker is the state of one run.
type checker struct {
	client   *client
	timeout  time.Duration // of one request
	sleep    func(context.Context, time.Duration)
	inFlight chan struct{}
	hosts    sync.Map // name → *hostState
	answers  sync.Map // address → func() answer
}

func newChecker(n network, allowHosts []string) *checker {
	return &checker{client: newClient(n, newFilter(allowHosts)), timeout: 20 * time.Second, sleep: sleep,
		inFlight: make(chan struct{}, maxInFlight)}
}

// An answer is what one request brought: a status or an error.
type answer struct {
	status   int
	location string    // absolute; set only by a redirect
	retryAt  time.Time // set only by Retry-After
	err      error
}

// fetch asks with HEAD, then with GET: many servers refuse HEAD, each in its own way, 404 included.
func (c *checker) fetch(ctx context.Context, u *url.URL) answer {
	state, _ := c.hosts.LoadOrStore(u.Hostname(), &hostState{slots: make(chan struct{}, maxPerHost)})
	host := state.(*hostState)
	host.slots <- struct{}{}
	defer func() { <-host.slots }()

	a := c.ask(ctx, host, http.MethodHead, u)
	if a.status/100 == 2 || a.location != "" || a.status == http.StatusTooManyRequests || !a.retryAt.IsZero() ||
		errors.Is(a.err, errNoSuchHost) || errors.As(a.err, new(skip)) {
		return a
	}
	return c.ask(ctx, host, http.MethodGet, u)
}

// ask makes a request when the host is ready for it, and again if it is told to come back.
func (c *checker) ask(ctx context.Context, host *hostState, method string, u *url.URL) (a answer) {
	for range maxTries {
		pause, err := host.pause()
		if err != nil {
			return answer{err: err}
		}
		c.sleep(ctx, pause)
		a = c.request(ctx, method, u)
		host.note(a)
		if a.retryAt.IsZero() || time.Until(a.retryAt) > maxPause {
			break
		}
	}
	return a
}

func (c *checker) request(ctx context.Context, method string, u *url.URL) answer {
	c.inFlight <- struct{}{}
	defer func() { <-c.inFlight }()
	ctx, cancel := context.WithTimeout(ctx, c.timeout)
	defer cancel()
	resp, err := c.client.send(ctx, method, u)
	if err != nil {
		return answer{err: err}
	}
	defer resp.Body.Close() // unread: it may be a whole release archive
	a := answer{status: resp.StatusCode}
	if location, err := resp.Location(); err == nil && a.status/100 == 3 {
		a.location = location.String()
	}
	if a.status == http.StatusTooManyRequests || a.status == http.StatusServiceUnavailable {
		a.retryAt = retryAt(resp.Header.Get("Retry-After"), time.Now())
	}
	return a
}

// retryAt reads Retry-After, a number of seconds or a date. It returns zero for anything else.
func retryAt(header string, now time.Time) time.Time {
	if seconds, err := strconv.ParseUint(header, 10, 32); err == nil {
		return now.Add(time.Duration(seconds) * time.Second)
	}
	date, _ := http.ParseTime(header)
	return date
}

// A hostState spares a host, and the user's time: what one request learns holds for all the others.
type hostState struct {
	slots chan struct{}

	mu       sync.Mutex
	retryAt  time.Time
	timeouts int
}

// pause returns how long to wait before the next request, or why not to make it.
func (h *hostState) pause() (time.Duration, error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	switch pause := time.Until(h.retryAt); {
	case pause > maxPause:
		return 0, errBusy
	case h.timeouts >= maxTimeouts:
		return 0, errSilent
	default:
		return max(pause, 0), nil
	}
}

func (h *hostState) note(a answer) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if a.retryAt.After(h.retryAt) {
		h.retryAt = a.retryAt
	}
	if isTimeout(a.err) {
		h.timeouts++
	} else {
		h.timeouts = 0
	}
}

func isTimeout(err error) bool {
	netErr, ok := errors.AsType[net.Error](err)
	return ok && netErr.Timeout()
}

func sleep(ctx context.Context, d time.Duration) {
	select {
	case <-ctx.Done():
	case <-time.After(d):
	}
}
