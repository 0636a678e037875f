//go:build unix

package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"time"
)

// The lesson that is edited. It is added to the site, so that both tools give it the same URL.
const (
	editedFile = "content/fr/edited.md"
	editedURL  = "/edited/"
)

func comparePreviews(tools []tool, site string, runs int) error {
	fmt.Printf("From a save to the new page served, median of %d\n", runs)
	var medians []float64
	for _, t := range tools {
		delays, err := timePreview(t, site, runs)
		if err != nil {
			return fmt.Errorf("%s: %w", t.name, err)
		}
		medians = append(medians, median(delays))
		fmt.Printf("%-7s %6.0f ms (%.0f to %.0f)\n", t.name, median(delays), slices.Min(delays), slices.Max(delays))
	}
	if len(medians) == 2 {
		fmt.Printf("cursus serves it %.1f times sooner\n", medians[1]/medians[0])
	}
	return nil
}

func timePreview(t tool, site string, runs int) (milliseconds []float64, err error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	address := listener.Addr().String()
	_, port, _ := net.SplitHostPort(address)
	save := func(marker string) error {
		return os.WriteFile(filepath.Join(site, editedFile), []byte(lesson("fr", 0, 0, 0)+"\n"+marker+"\n"), 0o644)
	}
	args := t.serve(port)
	server := exec.Command(args[0], args[1:]...)
	server.Dir = site
	if err := errors.Join(listener.Close(), save("Started")); err != nil {
		return nil, err
	}
	if err := server.Start(); err != nil {
		return nil, err
	}
	defer func() { _, _ = server.Process.Kill(), server.Wait() }()
	err = awaitText("http://"+address+editedURL, "Started")
	for run := 0; run < runs && err == nil; run++ {
		// An uneven pause, as Hugo gathers changes on a regular beat.
		time.Sleep(time.Second + time.Duration(run)*137*time.Millisecond)
		marker, start := fmt.Sprintf("Edit%dMade", run), time.Now()
		if err = save(marker); err == nil {
			err = awaitText("http://"+address+editedURL, marker)
		}
		milliseconds = append(milliseconds, float64(time.Since(start).Microseconds())/1000)
	}
	return milliseconds, err
}

func awaitText(url, text string) error {
	for deadline := time.Now().Add(5 * time.Minute); time.Now().Before(deadline); time.Sleep(5 * time.Millisecond) {
		response, err := http.Get(url)
		if err != nil { // not listening yet
			continue
		}
		page, err := io.ReadAll(response.Body)
		if errors.Join(err, response.Body.Close()) == nil && bytes.Contains(page, []byte(text)) {
			return nil
		}
	}
	return fmt.Errorf("%s never showed %q", url, text)
}
