package record

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/evtui/evtui/internal/recording"
)

// thread is the files of one process or Worker: STEM.notes, and STEM.N for each segment of its events.
type thread struct {
	stem     string
	started  uint64
	pid      int
	segments []segment // the oldest first
}

type segment struct {
	number int
	entry  os.DirEntry
	size   int
}

// threadsIn lists them in the order that they started.
func threadsIn(folder string) (threads []*thread) {
	entries, _ := os.ReadDir(folder) // what cannot be listed was not recorded
	byStem := map[string]*thread{}
	for _, entry := range entries {
		t, s := &thread{}, segment{entry: entry}
		if _, err := fmt.Sscanf(entry.Name(), "%d-%d-%d.%d", &t.started, &t.pid, new(int), &s.number); err != nil {
			continue
		}
		if t.stem, _, _ = strings.Cut(entry.Name(), "."); byStem[t.stem] == nil {
			byStem[t.stem], threads = t, append(threads, t)
		}
		byStem[t.stem].segments = append(byStem[t.stem].segments, s)
	}
	for _, t := range threads {
		slices.SortFunc(t.segments, func(a, b segment) int { return a.number - b.number })
	}
	slices.SortFunc(threads, func(a, b *thread) int { return cmp.Compare(a.started, b.started) })
	return threads
}

func (t *thread) size() (bytes int) {
	for _, s := range t.segments {
		bytes += s.size
	}
	return bytes
}

// trim drops the oldest segments of the largest threads, and then the oldest threads, until all fit in a file.
func trim(threads []*thread) []*thread {
	const room = recording.MaxSize * 3 / 4
	total := 0
	for _, t := range threads {
		for i, s := range t.segments {
			if info, err := s.entry.Info(); err == nil {
				t.segments[i].size = int(info.Size())
			}
		}
		total += t.size()
	}
	for total > room {
		if t := slices.MaxFunc(threads, func(a, b *thread) int { return len(a.segments) - len(b.segments) }); len(t.segments) > 1 {
			total, t.segments = total-t.segments[0].size, t.segments[1:]
		} else {
			total, threads = total-threads[0].size(), threads[1:]
		}
	}
	return threads
}

// gather reads what the processes wrote. Names are relative to dir.
func gather(folder, dir string, lives lives, limit int) (*recording.Recording, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	if resolved, err := filepath.EvalSymlinks(dir); err == nil { // as Node gives its paths
		dir = resolved
	}
	rec, disk := &recording.Recording{}, newSources(dir, folder)
	for _, t := range trim(threadsIn(folder)) {
		run, err := t.read(folder, disk, lives.of(t.pid), limit)
		if err != nil {
			return nil, err
		} else if len(run.Events) > 0 {
			rec.Runs = append(rec.Runs, run)
		}
	}
	return rec, nil
}

// note is a line that the preload writes. It has one of these.
type note struct {
	Thread *struct {
		Node, Main string
		Worker     int
	}
	Began int64 // in Unix milliseconds
	File  *fileNote
	Site  *siteNote
}

func (t *thread) read(folder string, disk *sources, life *life, limit int) (*recording.Run, error) {
	run := &recording.Run{PID: t.pid, Signal: life.signal, Alive: !life.over, Events: make([]byte, 0, t.size())}
	for _, s := range t.segments {
		events, err := os.ReadFile(filepath.Join(folder, s.entry.Name()))
		if err != nil && run.Alive { // it has dropped this one meanwhile
			continue
		} else if err != nil {
			return nil, err
		}
		run.Cut = run.Cut || len(run.Events) == 0 && s.number > 0
		run.Events = append(run.Events, events...)
	}
	run.Events = run.Events[:min(len(run.Events), limit)]
	notes, err := os.ReadFile(filepath.Join(folder, t.stem+".notes")) // last, so that it has every site of those events
	if err != nil {
		return nil, err
	}
	sites := siteReader{disk: disk, run: run, numbers: map[*text]int32{}}
	for line := range bytes.Lines(notes) {
		var n note
		switch err := json.Unmarshal(line, &n); {
		case err != nil: // the process was killed as it wrote this
		case n.Thread != nil:
			run.Node, run.Worker = n.Thread.Node, n.Thread.Worker
			sites.main = n.Thread.Main
		case n.Began != 0 && run.Worker == 0:
			run.Lived = max(0, life.lastSeen.Sub(time.UnixMilli(n.Began)))
		case n.File != nil:
			sites.scripts = append(sites.scripts, disk.script(n.File))
		case n.Site != nil:
			run.Sites = append(run.Sites, sites.read(n.Site))
		}
	}
	sites.putMainFirst()
	return run, nil
}
