package slurm

import (
	"fmt"
	"slices"
	"strings"
)

// extras are the user's options for sbatch. Most pass unread and override ours by
// coming later, but a few would clash with ours, or hide what sbatch has done.
type extras struct {
	args    []string
	options []option
}

// An option has its long name, or as much of that as the user wrote.
type option struct{ name, value string }

// is allows for abbreviations, as sbatch does. It refuses an ambiguous one itself.
func (o option) is(names ...string) bool {
	return o.name != "" && slices.ContainsFunc(names, func(name string) bool { return strings.HasPrefix(name, o.name) })
}

// find returns the last of the options with any of some names.
func (x extras) find(names ...string) (option, bool) {
	for _, o := range slices.Backward(x.options) {
		if o.is(names...) {
			return o, true
		}
	}
	return option{}, false
}

func (x extras) has(names ...string) bool {
	_, found := x.find(names...)
	return found
}

// These are from sbatch(1).
var (
	// switches never take the next word as their value.
	switches = strings.Fields(`contiguous exclusive get-user-env help hold ignore-pbs nice no-kill no-requeue
		overcommit oversubscribe parsable propagate quiet reboot requeue spread-job test-only usage
		use-min-nodes verbose version wait`)
	shortSwitches = "hHOQsvVW"
	longNames     = map[byte]string{'a': "array", 'd': "dependency", 'h': "help", 'o': "output", 'V': "version"}
)

// parseExtras reads options as getopt_long would. It leaves out --quiet, which would
// withhold the job's ID, and which has nothing else to silence here.
func parseExtras(args []string) (x extras, err error) {
	for len(args) > 0 {
		word, wantsValue := args[0], false
		args = args[1:]
		switch {
		case len(word) > 2 && strings.HasPrefix(word, "--"):
			name, value, hasValue := strings.Cut(word[2:], "=")
			o := option{name, value}
			if o.is("quiet") {
				continue
			}
			x.options = append(x.options, o)
			// One that we do not know may be a newer switch, so only free text may start with a dash.
			wantsValue = !hasValue && !o.is(switches...) &&
				(o.is("comment", "job-name") || len(args) > 0 && !strings.HasPrefix(args[0], "-"))
		case len(word) > 1 && word[0] == '-' && !strings.HasPrefix(strings.TrimLeft(word[1:], shortSwitches), "-"):
			word, wantsValue = x.readShort(word[1:])
		default:
			const advice = "write an option's value as --name=value"
			return x, fmt.Errorf("sbatch would take %q for a script, and bench supplies that; %s", word, advice)
		}
		if word != "-" {
			x.args = append(x.args, word)
		}
		if wantsValue && len(args) > 0 {
			x.options[len(x.options)-1].value = args[0]
			x.args, args = append(x.args, args[0]), args[1:]
		}
	}
	if o, found := x.find("array", "wrap"); found {
		return x, fmt.Errorf("bench sets the array and the script itself, so --%s cannot go to sbatch; "+
			"--tasks sets the array's size, and --throttle how many tasks run at once", o.name)
	}
	return x, nil
}

// readShort reads letters such as those of -HQpshort, and returns them as a word without Q.
func (x *extras) readShort(letters string) (word string, wantsValue bool) {
	rest := strings.TrimLeft(letters, shortSwitches)
	leading := strings.ReplaceAll(strings.TrimSuffix(letters, rest), "Q", "")
	for _, letter := range []byte(leading) {
		x.options = append(x.options, option{name: longNames[letter]})
	}
	if rest != "" {
		x.options = append(x.options, option{longNames[rest[0]], rest[1:]})
	}
	return "-" + leading + rest, len(rest) == 1 && rest != "k" // whose value is optional
}
