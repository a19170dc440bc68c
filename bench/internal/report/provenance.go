package report

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/packlab/packlab/bench/internal/document"
	"github.com/packlab/packlab/bench/internal/record"
	"github.com/packlab/packlab/bench/internal/study"
)

func (r report) provenance() document.Section {
	var all []string
	for _, source := range r.Sources {
		if source.Manifest != nil {
			all = append(all, describeSource(source)...)
		}
	}
	for _, competitor := range r.Competitors {
		all = append(all, describeSolver(competitor)...)
	}
	section := document.Section{Title: "Provenance"}
	for _, item := range all {
		if !slices.Contains(section.Items, item) {
			section.Items = append(section.Items, item)
		}
	}
	return section
}

func describeSource(source *study.Source) []string {
	m, side := source.Manifest, "Build"
	if source.Baseline {
		side = "Baseline build"
	}
	items := []string{side + " " + describeBuild(m.Build) + "."}
	for _, earlier := range slices.Sorted(maps.Keys(m.KeptBuilds)) {
		const kept = "Runs of build %s, which --rerun kept, stand for build %s."
		items = append(items, fmt.Sprintf(kept, earlier, m.KeptBuilds[earlier]))
	}
	machine := m.Machine
	return append(items,
		fmt.Sprintf("%s, %s, %s/%s.", machine.CPU, document.Count(machine.Cores, "core"), machine.OS, machine.Arch),
		"Seeds: "+strings.Trim(fmt.Sprint(m.Seeds), "[]")+".")
}

func describeBuild(build record.Build) string {
	text := build.ID
	if build.Revision != "" {
		text += fmt.Sprintf(" of revision %.12s", build.Revision)
		if build.Modified {
			text += " with changes"
		}
	}
	if build.Packlab != "" {
		text += ", with packlab " + build.Packlab
	}
	return text + ", by " + build.Go
}

func describeSolver(competitor *study.Competitor) (items []string) {
	setup, name := competitor.Setup, competitor.Label
	if len(setup.Command) > 0 {
		command := strings.Join(setup.Command, " ")
		items = append(items, fmt.Sprintf("%s is an outside solver that reads %s: %s", name, setup.Input, command))
	}
	if setup.Version != "" {
		items = append(items, fmt.Sprintf("The version of %s is %s.", name, setup.Version))
	}
	if setup.OwnClock {
		items = append(items, name+" is timed by its own clock, which leaves its start-up out.")
	}
	return items
}
