package cli

import (
	"math"
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// memoryFloor is how much a build may use before collecting garbage is worth its time.
const memoryFloor = 200 << 20

// tuneCollector suits the garbage collector to a build, which keeps little at first and discards much.
func tuneCollector() {
	if os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" {
		debug.SetGCPercent(1000)
		debug.SetMemoryLimit(memoryFloor)
		liftWhenOutgrown(struct{}{})
	}
}

// liftWhenOutgrown looks at the heap after each collection, until a large site needs more than the floor.
func liftWhenOutgrown(struct{}) {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	if metrics.Read(live); live[0].Value.Uint64() < memoryFloor*0.6 {
		runtime.AddCleanup(new([32]byte), liftWhenOutgrown, struct{}{}) // garbage at once
		return
	}
	debug.SetGCPercent(75)
	debug.SetMemoryLimit(math.MaxInt64)
}
