package main

import (
	"context"
	"io"
	"strings"
	"testing"
)

func TestGenStopsAtCtrlC(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	var out strings.Builder
	status := run(ctx, []string{"gen", "--family", "holed", "--size", "200"}, nil, &out, io.Discard)
	if status != int(exitOutOfTime) || out.Len() > 0 {
		t.Errorf("exit status %d, after %d bytes", status, out.Len())
	}
}
