package main

import (
	"cmp"
	"runtime"
	"runtime/debug"
)

// version is the module's, as the Go tool stamped it: a tag, or else the date and
// the commit. A build outside version control has none.
func version() string {
	stamp := ""
	if info, ok := debug.ReadBuildInfo(); ok {
		stamp = info.Main.Version
	}
	return cmp.Or(stamp, "(devel)") + " " + runtime.Version() + " " + runtime.GOOS + "/" + runtime.GOARCH
}
