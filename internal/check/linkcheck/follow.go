package linkcheck

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"sync"
)

const maxRedirects = 10

// A verdict is a Result that may still depend on how the other links fared.
type verdict struct {
	Result
	noSuchHost bool
}

// follow walks a link's redirects. It does so itself, so that each hop is filtered, waits
// its turn at its own host, and is fetched once however many links lead there.
func (c *checker) follow(ctx context.Context, address string) verdict {
	var moved Result // where the permanent redirects at the start of the chain lead
	permanent := true
	for hop := range maxRedirects + 1 {
		a := c.visit(ctx, address)
		if a.location == "" {
			v := judge(a)
			if v.Status == OK {
				v.Result = moved
			} else if hop > 0 {
				v.Detail = fmt.Sprintf("redirects to %s: %s", address, v.Detail)
			}
			return v
		}
		address = a.location
		permanent = permanent && (a.status == http.StatusMovedPermanently || a.status == http.StatusPermanentRedirect)
		if permanent {
			moved = Result{Status: Moved, Detail: statusText(a.status), Location: address}
		}
	}
	// Some sites loop only for a visitor who keeps no cookies.
	return verdict{Result: Result{Status: Unknown, Detail: "too many redirects"}}
}

func (c *checker) visit(ctx context.Context, address string) answer {
	u, err := c.client.filter.parse(address)
	if err != nil {
		return answer{err: err}
	}
	once, _ := c.answers.LoadOrStore(u.String(), sync.OnceValue(func() answer { return c.fetch(ctx, u) }))
	return once.(func() answer)()
}

func judge(a answer) verdict {
	v := verdict{Result: Result{Status: Unknown, Detail: statusText(a.status)}}
	switch {
	case errors.As(a.err, new(skip)):
		v.Result = Result{Status: Skipped, Detail: a.err.Error()}
	case isTimeout(a.err):
		v.Detail = "timed out"
	case a.err != nil:
		v.Detail, v.noSuchHost = a.err.Error(), errors.Is(a.err, errNoSuchHost)
	case a.status/100 == 2:
		v.Result = Result{Status: OK}
	case a.status == http.StatusNotFound || a.status == http.StatusGone:
		v.Status = Dead
	}
	return v
}

// statusText does not repeat the server's own words, which could be anything.
func statusText(status int) string {
	return strings.TrimSpace(fmt.Sprintf("%d %s", status, http.StatusText(status)))
}
