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
	if status := run(ctx, []string{"gen", "--family", "holed", "--size", "200"}, nil, &out, io.Discard); status != int(exitOutOfTime) || out.Len() > 0 {
		t.Errorf("exit status %d, after %d bytes", status, out.Len())
	}
}
