package runner

import (
	"cmp"
	"os"
	"os/exec"
	"reflect"
	"runtime"
	"runtime/debug"
	"strings"
	"sync"

	"github.com/packlab/packlab"
	"github.com/packlab/packlab/bench/internal/experiment"
	"github.com/packlab/packlab/bench/internal/process"
	"github.com/packlab/packlab/bench/internal/record"
)

// ThisBuild identifies the running program by its executable, as a revision says
// nothing of uncommitted changes, build flags or a user's own solvers.
func ThisBuild() (record.Build, error) {
	path, err := process.Executable()
	if err != nil {
		return record.Build{}, err
	}
	build := record.Build{Go: runtime.Version()}
	if info, ok := debug.ReadBuildInfo(); ok {
		build.Packlab = moduleVersion(info)
		for _, setting := range info.Settings {
			switch setting.Key {
			case "vcs.revision":
				build.Revision = setting.Value
			case "vcs.modified":
				build.Modified = setting.Value == "true"
			}
		}
	}
	build.ID, err = experiment.Digest(path)
	return build, err
}

// moduleVersion returns the version of packlab in a program, or "" if Go has noted none.
func moduleVersion(info *debug.BuildInfo) string {
	ours := reflect.TypeFor[packlab.Strategy]().PkgPath()
	for _, module := range append(info.Deps, &info.Main) {
		if version := cmp.Or(module.Replace, module).Version; module.Path == ours && version != "(devel)" {
			return version
		}
	}
	return ""
}

func thisMachine() record.Machine {
	return record.Machine{CPU: cpuModel(), Cores: runtime.NumCPU(), OS: runtime.GOOS, Arch: runtime.GOARCH}
}

var cpuModel = sync.OnceValue(readCPUModel)

func readCPUModel() string {
	switch runtime.GOOS {
	case "darwin":
		if model, err := exec.Command("sysctl", "-n", "machdep.cpu.brand_string").Output(); err == nil {
			return strings.TrimSpace(string(model))
		}
	case "windows":
		return os.Getenv("PROCESSOR_IDENTIFIER")
	}
	info, _ := os.ReadFile("/proc/cpuinfo")
	for line := range strings.Lines(string(info)) {
		// Arm processors give a part number and no name.
		switch key, value, _ := strings.Cut(line, ":"); strings.TrimSpace(key) {
		case "model name":
			return strings.TrimSpace(value)
		case "CPU part":
			return runtime.GOARCH + " part " + strings.TrimSpace(value)
		}
	}
	return runtime.GOARCH
}
