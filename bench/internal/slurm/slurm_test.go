package slurm

import (
	"slices"
	"strings"
	"testing"
)

func TestUsersOptions(t *testing.T) {
	const (
		cores, memory = "--cpus-per-task=2 ", "--mem=300M "
		rest          = "--time=5 --output=slurm/%A_%a.log"
		all           = cores + memory + rest
	)
	for given, want := range map[string]string{
		"--mem-per-cpu=1G":             cores + rest + " --mem-per-cpu=1G",
		"--mem-per-g 1G":               cores + rest + " --mem-per-g 1G",
		"--cpus-per-gpu=4":             memory + rest + " --cpus-per-gpu=4",
		"--mem-bind=local":             all + " --mem-bind=local",
		"--quiet -Q --qui":             all,
		"-HQpQ -k -Q":                  all + " -HpQ -k",
		"--comment --quiet -J -a":      all + " --comment --quiet -J -a",
		"--newer-switch -Q --qos high": all + " --newer-switch --qos high",
		"-Ha1-9":                       "bench sets the array",
		"--arr 1-9%2":                  "bench sets the array",
		"--wrap=true":                  "bench sets the array",
		"--exclusive user":             `sbatch would take "user"`,
		"-p short : -p long":           `sbatch would take ":"`,
	} {
		x, err := parseExtras(strings.Fields(given))
		j := job{extras: x, needs: needs{"e", 2, 300, 5}}
		got := strings.ReplaceAll(strings.Join(j.command(array{tasks: []int{1}})[5:], " "), `\`, "/")
		if err != nil && !strings.HasPrefix(err.Error(), want) || err == nil && got != want {
			t.Errorf("%s: got %s (%v), want %s", given, got, err, want)
		}
	}
}

func TestThrottleSpansArrays(t *testing.T) {
	x, _ := parseExtras([]string{"-d", "afterok:3"})
	j := job{Options: Options{Throttle: 4}, extras: x, state: state{Jobs: []string{"7", "8;far"}}}
	command := j.command(array{tasks: []int{11, 12, 14}, offset: 10})
	if !slices.Contains(command, "--array=1-2,4%4") ||
		command[len(command)-1] != "--dependency=afterok:3,afterany:7:8" {
		t.Errorf("got %q", command)
	}
}

func TestJobLines(t *testing.T) {
	for line, want := range map[string]string{"12": "12", "12;far\r": "12;far", "Submitted batch job 12": "12",
		"Submitted batch job 12 on cluster far": "12;far", "12 hours are left of your quota": ""} {
		if got := parseJob(line); got != want {
			t.Errorf("%q gave %q", line, got)
		}
	}
}

// Reading options twice changes nothing, so all that was to be left out has been.
func FuzzExtras(f *testing.F) {
	f.Add("-HQp short --comment -Q --quiet --mem-per-cpu 1G")
	f.Add("-Q-array=1")
	f.Fuzz(func(t *testing.T, line string) {
		once, err := parseExtras(strings.Split(line, " "))
		if err != nil {
			return
		}
		if twice, err := parseExtras(once.args); err != nil || !slices.Equal(once.args, twice.args) {
			t.Errorf("%q, then %q (%v)", once.args, twice.args, err)
		}
	})
}

func FuzzQueue(f *testing.F) {
	f.Add("CLUSTER: far\n7 1 PENDING 1:00:00 ReqNodeNotAvail, UnavailableNodes:a\n7 2 RUNNING 5:00 None\n77 N/A\n")
	f.Fuzz(func(t *testing.T, table string) {
		entries, _ := parseQueue(table, "7;far", 0)
		for _, e := range entries {
			if !strings.HasPrefix(e.explain(), e.reason) || e.reason != "" && !strings.Contains(table, "PENDING") {
				t.Errorf("got %+v", e)
			}
		}
	})
}
