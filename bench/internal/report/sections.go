package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/packlab/packlab/bench/internal/document"
	"github.com/packlab/packlab/bench/internal/record"
	"github.com/packlab/packlab/bench/internal/study"
	"github.com/packlab/packlab/bench/internal/units"
)

// few is the most items in a list that could be as long as the experiment.
const few = 20

// document lays the report out: first what could void it, then what it found.
func (r report) document(pictures gallery) document.Document {
	sections := []document.Section{r.wrong(), {Title: "Warnings", Items: r.Warnings}, r.overall(), r.changes()}
	if r.Brief {
		sections = append(sections, r.familiesInBrief(), document.Section{Title: "Head to head, with 95% intervals", Items: verdicts(r.Overall.KeyPairs())})
	} else {
		sections = append(sections, r.headToHead(), document.Section{Title: "Plots", Figures: pictures.plots},
			r.families(), r.scaling(pictures.scaling), r.phases(), r.only(), r.hardest(pictures.boards), r.replays(), r.provenance())
	}
	sections = slices.DeleteFunc(append(sections, r.list()), func(s document.Section) bool {
		return len(s.Items)+len(s.Tables)+len(s.Commands)+len(s.Figures) == 0
	})
	return document.Document{Title: r.title(), Lead: r.lead(), Sections: sections}
}

// fromManifests returns the different, non-empty values of a field outside the baseline.
func (r report) fromManifests(field func(*record.Manifest) string) (values []string) {
	for _, source := range r.Sources {
		if m := source.Manifest; m != nil && !source.Baseline && field(m) != "" && !slices.Contains(values, field(m)) {
			values = append(values, field(m))
		}
	}
	return values
}

func (r report) title() string {
	return cmp.Or(strings.Join(r.fromManifests(func(m *record.Manifest) string { return m.Name }), " + "), "packlab report")
}

func (r report) lead() []string {
	runs := 0
	var limits []string
	for _, entrant := range r.Entrants {
		runs += len(entrant.Runs)
		if text := describeLimits(entrant); !slices.Contains(limits, text) {
			limits = append(limits, text)
		}
	}
	size := fmt.Sprintf("%s on %s, each with %s.", units.Count(runs, "run"), units.Count(len(r.Boards), "board"), strings.Join(limits, "; or "))
	return append(r.fromManifests(func(m *record.Manifest) string { return m.Question }), size)
}

func describeLimits(e *study.Entrant) string {
	parts := []string{units.Seconds(e.Cutoff)}
	if e.Memory > 0 {
		parts = append(parts, units.Bytes(float64(e.Memory)))
	}
	if e.MaxWork > 0 {
		parts = append(parts, fmt.Sprint(e.MaxWork, " units of work"))
	}
	if e.Threads > 0 {
		return strings.Join(parts, ", ") + " and " + units.Count(e.Threads, "thread")
	}
	return strings.Join(parts, ", ")
}

func (r report) wrong() document.Section {
	section := document.Section{Title: "Wrong answers", Alert: true}
	if len(r.Wrong) == 0 {
		return section
	}
	count := map[*study.Entrant]int{}
	for _, run := range r.Wrong {
		if count[run.Entrant]++; count[run.Entrant] <= 5 {
			section.Commands = append(section.Commands, r.command(run))
		}
	}
	for _, entrant := range r.Entrants {
		if n := count[entrant]; n > 0 {
			section.Items = append(section.Items, fmt.Sprintf("%s is wrong in %d of %s.", entrant.Label, n, units.Count(len(entrant.Runs), "run")))
		}
	}
	section.Text = []string{"These replay some of them. " + r.whereToReplay()}
	return section
}

// lone reports whether there is only one entrant, and so nothing to compare.
func (r report) lone() bool { return len(r.Entrants) == 1 }

func (r report) overall() document.Section {
	legend := "PAR-2 is the mean time, with a run that decides nothing charged twice the cutoff."
	if !r.lone() {
		legend += " Relative time is against the first row, as a geometric mean over boards, with such a run at the cutoff."
	}
	if !r.Brief {
		legend += " Memory is the highest peak."
	}
	if !r.Brief && !r.lone() {
		legend += " The virtual best takes the quickest run for each board and seed."
	}
	if len(r.only().Items) > 0 {
		legend += " The last column counts the boards that no other strategy decided."
	}
	return document.Section{Title: "Overall", Tables: []document.Table{summaryTable(r.Overall)}, Text: []string{legend}}
}

const pairLegend = "A ratio above 1 means that A is faster. It is the geometric mean over boards, with seeds reduced to their median " +
	"and undecided runs at the cutoff, so it understates a lead over a strategy that times out. Its interval is a 95% bootstrap over boards. " +
	"The p-values, of a paired t-test on log times and of McNemar's exact test on boards decided, have Holm's correction."

func (r report) headToHead() document.Section {
	// Every pair of many strategies would bury the ones that matter.
	pairs := r.Overall.Pairs
	if len(pairs) > few {
		pairs = r.Overall.KeyPairs()
	}
	if len(pairs) == 0 {
		return document.Section{}
	}
	section := document.Section{Title: "Head to head", Items: verdicts(pairs), Text: []string{pairLegend}}
	section.Tables = []document.Table{pairTable([]*study.Group{r.Overall}, func(*study.Group) []*study.Pair { return pairs })}
	return section
}

func (r report) changes() document.Section {
	section := document.Section{Title: "Against the baseline", Items: verdicts(r.Overall.Changes)}
	if len(section.Items) > 0 && !r.Brief {
		section.Tables = []document.Table{pairTable(r.groups(), func(g *study.Group) []*study.Pair { return g.Changes })}
		section.Text = []string{pairLegend}
	}
	return section
}

func verdicts(pairs []*study.Pair) (sentences []string) {
	for _, pair := range pairs {
		sentences = append(sentences, pair.Verdict)
	}
	return sentences
}

// groups returns the group of all boards, then the families if there are several.
func (r report) groups() []*study.Group {
	if len(r.Families) == 1 {
		return []*study.Group{r.Overall}
	}
	return append([]*study.Group{r.Overall}, r.Families...)
}

func (r report) families() document.Section {
	section := document.Section{Title: "By family"}
	if r.lone() {
		section.Tables = unlessEmpty(familyTable(r.groups()[1:]))
		return section
	}
	// Each family's verdict is on its first two rows.
	for _, g := range r.groups()[1:] {
		if len(g.Pairs) > 0 {
			section.Items = append(section.Items, g.Family+": "+g.Pairs[0].Verdict)
		}
		table := summaryTable(g)
		table.Caption = fmt.Sprintf("%s (%s)", g.Family, units.Count(len(g.Boards), "board"))
		section.Tables = append(section.Tables, table)
	}
	return section
}

func (r report) familiesInBrief() document.Section {
	var rows []matrixRow
	for _, g := range r.groups()[1:] {
		rows = append(rows, matrixRow{g.Family, g.Summaries})
	}
	return document.Section{Title: "Median time by family", Tables: r.matrix("", "family", rows, timeCell)}
}

// sweeps leaves out those of a lone entrant that a grid shows in more detail.
func (r report) sweeps() []study.Sweep {
	grids := r.Grids()
	return slices.DeleteFunc(r.Sweeps(), func(sweep study.Sweep) bool {
		return r.lone() && slices.ContainsFunc(grids, func(grid study.Grid) bool {
			return grid.Family == sweep.Family && (grid.X == sweep.Parameter || grid.Y == sweep.Parameter)
		})
	})
}

func (r report) scaling(figures []document.Figure) document.Section {
	section := document.Section{Title: "Scaling", Figures: figures}
	for _, sweep := range r.sweeps() {
		if sweep.Family == "" {
			continue // nobody asked for it, so its plot is enough
		}
		rows := make([]matrixRow, len(sweep.Values))
		for i, value := range sweep.Values {
			rows[i].name = fmt.Sprint(value)
			for _, entrant := range r.Entrants {
				rows[i].summaries = append(rows[i].summaries, sweep.Series[entrant][i])
			}
		}
		section.Tables = slices.Concat(section.Tables,
			r.matrix(sweep.Family+": median time by "+sweep.Parameter, sweep.Parameter, rows, timeCell),
			r.matrix(sweep.Family+": median peak memory by "+sweep.Parameter, sweep.Parameter, rows, memoryCell))
	}
	for _, grid := range r.Grids() {
		section.Tables = append(section.Tables, gridTable(grid))
	}
	return section
}

func (r report) phases() document.Section {
	table := document.Table{Columns: columns("strategy", "#encoding", "#search", "#CPU", "#work")}
	for _, s := range r.Overall.Summaries {
		if s.Encoding+s.Search+s.CPU+s.Work > 0 {
			table.Rows = append(table.Rows, []string{s.Label,
				ifKnown(s.Encoding, units.Seconds), ifKnown(s.Search, units.Seconds), ifKnown(s.CPU, units.Seconds), ifKnown(s.Work, units.Number)})
		}
	}
	return document.Section{Title: "Where the time goes", Tables: unlessEmpty(table),
		Text: []string{"Medians over the runs that each strategy decided, which need not be on the same boards."}}
}

func (r report) only() document.Section {
	section := document.Section{Title: "Boards that only one strategy decided"}
	for _, s := range r.Overall.Summaries {
		if len(s.Only) > 0 {
			section.Items = append(section.Items, s.Label+": "+units.Some(s.Only, few))
		}
	}
	return section
}

const hardestShown = 4

func (r report) hardest(drawings []document.Figure) document.Section {
	table := document.Table{Columns: columns("board", "family", "#decided", "quickest", "#in")}
	for _, board := range r.Hardest(hardestShown) {
		var runs []*study.Run
		for _, entrant := range r.Entrants {
			runs = append(runs, board.Runs(entrant)...)
		}
		total, quickest := len(runs), []string{absent, absent}
		if runs = slices.DeleteFunc(runs, func(run *study.Run) bool { return !run.Status.Decided() }); len(runs) > 0 {
			run := slices.MinFunc(runs, byTime)
			quickest = []string{run.Entrant.Label, units.Seconds(run.Seconds)}
		}
		table.Rows = append(table.Rows, append([]string{board.Label, board.Family, fraction(len(runs), total)}, quickest...))
	}
	return document.Section{Title: "The hardest boards", Tables: unlessEmpty(table), Figures: drawings}
}

func byTime(a, b *study.Run) int {
	return cmp.Or(cmp.Compare(a.Time(), b.Time()), cmp.Compare(a.Seconds, b.Seconds))
}

func (r report) replays() document.Section {
	section := document.Section{Title: "Replay", Text: []string{
		"Each strategy's worst run, and its first crash; packlab report --list runs gives a command for every run. " + r.whereToReplay()}}
	for _, entrant := range r.Entrants {
		worst := slices.MaxFunc(entrant.Runs, byTime)
		section.Commands = append(section.Commands, r.command(worst))
		if i := slices.IndexFunc(entrant.Runs, func(run *study.Run) bool { return run.Status == record.Crash }); i >= 0 && worst.Status != record.Crash {
			section.Commands = append(section.Commands, r.command(entrant.Runs[i]))
		}
	}
	return section
}

func (r report) provenance() document.Section {
	section := document.Section{Title: "Provenance"}
	say := func(format string, args ...any) {
		if item := fmt.Sprintf(format, args...); !slices.Contains(section.Items, item) {
			section.Items = append(section.Items, item)
		}
	}
	for _, source := range r.Sources {
		m := source.Manifest
		if m == nil {
			continue
		}
		side, revision := "Build", ""
		if source.Baseline {
			side = "Baseline build"
		}
		if m.Build.Revision != "" {
			revision = fmt.Sprintf(" of revision %.12s", m.Build.Revision)
			if m.Build.Modified {
				revision += " with changes"
			}
		}
		say("%s %s%s, by %s.", side, m.Build.ID, revision, m.Build.Go)
		say("%s, %s, %s/%s.", m.Machine.CPU, units.Count(m.Machine.Cores, "core"), m.Machine.OS, m.Machine.Arch)
		say("Seeds: %s.", strings.Trim(fmt.Sprint(m.Seeds), "[]"))
	}
	for _, entrant := range r.Entrants {
		if setup := entrant.Setup; len(setup.Command) > 0 {
			say("%s is an outside solver that reads %s: %s", entrant.Label, setup.Input, strings.Join(setup.Command, " "))
		}
		if entrant.Setup.OwnClock {
			say("%s is timed by its own clock, which leaves its start-up out.", entrant.Label)
		}
	}
	return section
}

// list is the section that Options.List asks for.
func (r report) list() (section document.Section) {
	switch r.List {
	case "pairs":
		section.Title, section.Text = "All pairs", []string{pairLegend}
		section.Tables = unlessEmpty(pairTable(r.groups(), func(g *study.Group) []*study.Pair { return g.Pairs }))
	case "instances":
		section.Title, section.Tables = "Instances", r.instanceTables()
	case "runs":
		section.Title, section.Text = "Runs", []string{r.whereToReplay()}
		for run := range r.runs() {
			section.Commands = append(section.Commands, r.command(run))
		}
	}
	return section
}
