package main

import (
	"bytes"
	"context"
	"os/exec"
	"strings"
	"testing"
)

// TestHelpExamples runs the example in each command's help as a user would: in
// a shell, in an empty folder. No line may fail, nor complain inside a pipeline.
func TestHelpExamples(t *testing.T) {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("the examples need sh")
	}
	for _, cmd := range commands() {
		t.Run(cmd.Name(), func(t *testing.T) {
			t.Parallel()
			var help bytes.Buffer
			run(context.Background(), []string{cmd.Name(), "--help"}, nil, &help, &help)
			if !strings.Contains(cmd.Example, "packlab "+cmd.Name()) || !strings.Contains(help.String(), cmd.Example) {
				t.Fatal("its help shows no example of it")
			}
			shell := exec.CommandContext(t.Context(), "sh", "-e", "-c", cmd.Example)
			shell.Dir = withSamples(t)
			output, err := shell.CombinedOutput()
			if err != nil || bytes.Contains(output, []byte("packlab: ")) {
				t.Errorf("%s\nended with %v:\n%s", cmd.Example, err, output)
			}
		})
	}
}
