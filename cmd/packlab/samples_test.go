package main

import (
	"os"
	"path/filepath"
	"testing"
)

// copySamples gives a folder a copy of the project's testdata, as the root of a clone has it.
func copySamples(dir string) error {
	return os.CopyFS(filepath.Join(dir, "testdata"), os.DirFS(filepath.Join("..", "..", "testdata")))
}

// withSamples returns a new folder in which the manual's commands can run.
func withSamples(t *testing.T) string {
	t.Helper()
	dir := t.TempDir()
	if err := copySamples(dir); err != nil {
		t.Fatal(err)
	}
	return dir
}
