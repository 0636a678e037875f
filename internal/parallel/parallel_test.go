package parallel

import (
	"context"
	"errors"
	"slices"
	"testing"
)

func TestEachVisitsEveryItemOnce(t *testing.T) {
	visits := make([]int, 1000)
	err := Each(t.Context(), visits, func(i, _ int) error { visits[i]++; return nil })
	if err != nil || slices.Min(visits) != 1 || slices.Max(visits) != 1 {
		t.Errorf("got %v, and from %d to %d visits", err, slices.Min(visits), slices.Max(visits))
	}
}

func TestEachStops(t *testing.T) {
	failure := errors.New("failure")
	if err := Each(t.Context(), make([]int, 1000), func(int, int) error { return failure }); !errors.Is(err, failure) {
		t.Errorf("got %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := Each(ctx, []int{1}, func(int, int) error { return failure }); !errors.Is(err, context.Canceled) {
		t.Errorf("once cancelled, got %v", err)
	}
}
