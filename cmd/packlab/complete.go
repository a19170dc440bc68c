package main

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/packlab/packlab"
)

// completeStrategy offers the names, and after a colon the settings that are not yet made.
func completeStrategy(_ *cobra.Command, _ []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
	var offers []cobra.Completion
	offer := func(word, summary string) {
		if strings.HasPrefix(word, typed) {
			offers = append(offers, cobra.CompletionWithDesc(word, summary))
		}
	}
	done := typed[:strings.LastIndexAny(typed, ":,")+1]
	for _, strategy := range packlab.Strategies() {
		offer(strategy.Name, strategy.Summary)
		if !strings.HasPrefix(typed, strategy.Name+":") {
			continue
		}
		for _, setting := range strategy.Settings {
			if strings.Contains(done, ":"+setting.Name+"=") || strings.Contains(done, ","+setting.Name+"=") {
				continue
			}
			for _, value := range setting.Values {
				offer(done+setting.Name+"="+value, setting.Summary)
			}
		}
	}
	return offers, cobra.ShellCompDirectiveNoFileComp
}
