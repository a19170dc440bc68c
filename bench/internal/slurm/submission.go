package slurm

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/packlab/packlab/bench/internal/shell"
)

// A Submission says what Submit found and did.
type Submission struct {
	Missing int   // runs that have no record
	Unheard int   // boards that wait for a second opinion
	Left    []int // tasks that the cluster has no room for yet

	out       string
	tasks     int     // the number of shards
	queued    []entry // what Slurm already had
	pending   []entry // what it had in the end
	submitted []array
	wouldRun  []string
}

// Submitted reports whether Slurm has taken any new task.
func (s Submission) Submitted() bool { return len(s.submitted) > 0 }

// String is the account for the user. It is empty if Submit did not get as far as the records.
func (s Submission) String() string {
	if s.out == "" {
		return ""
	}
	var text strings.Builder
	some := func(tasks []int) string { return fmt.Sprintf("tasks %s of %d", ranges(tasks), s.tasks) }
	fmt.Fprintf(&text, "runs to make in %s: %d\n", s.out, s.Missing)
	if s.Unheard > 0 {
		fmt.Fprintf(&text, "second opinions to get: %d\n", s.Unheard)
	}
	if len(s.queued) > 0 {
		var tasks []int
		for _, e := range s.queued {
			tasks = append(tasks, e.task)
		}
		fmt.Fprintf(&text, "still queued or running: %s\n", some(tasks))
	}
	for _, a := range s.submitted {
		fmt.Fprintf(&text, "submitted as job %s: %s\n", a.job, some(a.tasks))
	}
	if s.wouldRun != nil {
		fmt.Fprintf(&text, "would submit: %s\n", shell.Quote(s.wouldRun...))
	}
	var reasons []string
	waiting := map[string][]int{}
	for _, e := range s.pending {
		reason := e.explain()
		if reason != "" && waiting[reason] == nil {
			reasons = append(reasons, reason)
		}
		waiting[reason] = append(waiting[reason], e.task)
	}
	for _, reason := range reasons {
		fmt.Fprintf(&text, "pending: %s, for %s\n", some(waiting[reason]), reason)
	}
	if len(s.Left) > 0 {
		fmt.Fprintf(&text, "not submitted, for MaxSubmitJobs: %s\n", some(s.Left))
	}
	return text.String()
}

// ranges writes sorted numbers as Slurm does: 1-3,7.
func ranges(numbers []int) string {
	var parts []string
	for len(numbers) > 0 {
		n := 1
		for n < len(numbers) && numbers[n] == numbers[0]+n {
			n++
		}
		text := strconv.Itoa(numbers[0])
		if n > 1 {
			text += "-" + strconv.Itoa(numbers[n-1])
		}
		parts, numbers = append(parts, text), numbers[n:]
	}
	return strings.Join(parts, ",")
}
