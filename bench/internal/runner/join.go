package runner

// A thousand shards may start at once, and if each read every record, the cost would
// grow with the square of the experiment. So the first to come reads them all, or the
// submission to Slurm does, and notes in the manifest what it has set the folder up
// for. A shard that finds itself meant there reads only the runs of its own boards,
// and does not open the files of its siblings.

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/packlab/packlab/bench/internal/experiment"
	"github.com/packlab/packlab/bench/internal/lock"
	"github.com/packlab/packlab/bench/internal/record"
)

// join is enter for a shard that the folder is already set up for. It returns no
// plan if that is not so, and the shard must then set it up.
func (b bench) join(ctx context.Context) (*Plan, *lock.Lock, error) {
	if b.Shard.Count == 0 || len(b.Rerun) > 0 {
		return nil, nil, nil
	}
	version := b.manifestVersion()
	plan, err := readDraft(b.experiment, b.Options)
	if err != nil || !plan.expected() {
		return nil, nil, err
	}
	own, err := b.lockShard(ctx)
	if err != nil {
		return nil, nil, err
	}
	if joined, err := b.readShare(ctx, plan, version); !joined {
		return nil, nil, errors.Join(err, own.Release())
	}
	return plan, own, nil
}

// readShare completes the draft of a shard that holds its lock. It reports false if the
// manifest is no longer that version, or if records have been brought in that do not suit it.
func (b bench) readShare(ctx context.Context, plan *Plan, version os.FileInfo) (joined bool, err error) {
	// A set-up that starts from now on sees the shard's lock, and leaves it in peace. One
	// that is under way may not have, so it must end, and must have changed nothing.
	if err := b.locks.Await(ctx, setUpLock); err != nil {
		return false, err
	}
	if now := b.manifestVersion(); !os.SameFile(version, now) || !version.ModTime().Equal(now.ModTime()) {
		return false, nil
	}
	folder, err := record.ReadPart(b.Out, plan.before, plan.part())
	if err != nil {
		return false, err
	}
	plan.runs, plan.opinions, plan.after = folder.Runs, folder.Opinions, *plan.before
	return plan.checkRuns() == nil, nil
}

// manifestVersion changes whenever the manifest is replaced. It is nil if there is none.
func (b bench) manifestVersion() os.FileInfo {
	info, _ := lock.Stat(filepath.Join(b.Out, record.ManifestFile))
	return info
}

// readDraft returns the plan for a folder, without reading its runs.
func readDraft(e *experiment.Experiment, options Options) (*Plan, error) {
	manifest, err := record.ReadManifest(options.Out)
	if err != nil {
		return nil, err
	}
	return draftPlan(e, options, manifest)
}

// expected reports whether the folder was last set up for this plan's shards.
func (p *Plan) expected() bool {
	m := p.before
	return m != nil && m.Shards != nil && m.Jobs >= p.Jobs && m.Shards.For == p.digest(p.Shard.Count)
}

// digest identifies all that decides whether so many shards may add to a folder's records.
func (p *Plan) digest(shards int) string {
	hash := sha256.New()
	// Writing the manifest reports any error.
	json.NewEncoder(hash).Encode([]any{p.Manifest, p.commandDir, p.Build.ID, p.MixBuilds, shards})
	return fmt.Sprintf("%.8x", hash.Sum(nil))
}

// survey returns what so many shards need to know of a folder that was read whole.
func (p *Plan) survey(count int) *record.Shards {
	if count == 0 {
		return nil
	}
	owners := map[record.Key]int{}
	for index, key := range p.deal(count) {
		owners[key] = index
	}
	mixed := map[int]bool{}
	runs := p.folder.Runs
	for i, file := range p.folder.Files {
		index, of := record.Shard(file)
		for _, run := range runs[:p.folder.Lengths[i]] {
			if owner := owners[run.Key]; of == count && owner != 0 && owner != index && !p.replaced[run.Key] {
				mixed[index] = true
			}
		}
		runs = runs[p.folder.Lengths[i]:]
	}
	return &record.Shards{For: p.digest(count), Mixed: slices.Sorted(maps.Keys(mixed))}
}

// part returns what this plan's shard must read to find all its runs.
func (p *Plan) part() record.Part {
	part := record.Part{Instances: map[string]bool{}}
	for index, key := range p.deal(p.Shard.Count) {
		if index == p.Shard.Index {
			part.Instances[key.Instance] = true
		}
	}
	if p.expected() {
		part.Skips = func(file string) bool {
			index, count := record.Shard(file)
			return p.Shard.disjoint(Shard{index, count}) && !slices.Contains(p.before.Shards.Mixed, index)
		}
	}
	return part
}

// ReadShard returns the folder as far as it concerns options.Shard: its boards, and its runs on them.
func ReadShard(e *experiment.Experiment, options Options) (*record.Folder, error) {
	plan, err := readDraft(e, options)
	if err != nil {
		return nil, err
	}
	manifest, part := plan.before, plan.part()
	if manifest != nil {
		foreign := func(i record.Instance) bool { return !part.Instances[i.Name] }
		manifest.Instances = slices.DeleteFunc(manifest.Instances, foreign)
	}
	return record.ReadPart(options.Out, manifest, part)
}
