//go:build linux

// Command bench measures whyplan against a plain terraform-json decode, its growth
// with the size of the input, its server and its page. Run it from the top of the
// repository. It exits 1 if a figure is past its bound.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"slices"
	"text/tabwriter"
	"time"

	"github.com/whyplan/whyplan/explain/testdata"
)

const (
	small, large = 1_000, 10_000

	mostGrowth  = 12.0
	mostStartUp = 15 * time.Millisecond
)

var formats = []string{"json", "text", "markdown", "html"}

type bench struct {
	dir    string
	only   string
	rounds int
	table  *tabwriter.Writer
	missed bool
}

func main() {
	b := bench{table: tabwriter.NewWriter(os.Stdout, 0, 0, 3, ' ', 0)}
	flag.IntVar(&b.rounds, "rounds", 5, "runs of each command; the median counts")
	flag.StringVar(&b.dir, "keep", "", "write the programs and inputs to this directory, for profiling, and measure nothing")
	flag.StringVar(&b.only, "only", "", "measure one of large, small, stacks, growth, estates, server and page")
	flag.Parse()
	log.SetFlags(0)
	if err := b.run(); err != nil {
		log.Fatal(err)
	}
	if b.missed {
		log.Fatal("a figure is past its bound")
	}
}

func (b *bench) run() (err error) {
	if b.dir != "" {
		return b.prepare()
	}
	if b.dir, err = os.MkdirTemp("", "whyplan-bench"); err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(b.dir) }()
	type step struct {
		name    string
		measure func() error
	}
	steps := slices.DeleteFunc([]step{
		{"large", b.againstBaseline}, {"small", b.startUp}, {"stacks", b.stacks},
		{"growth", b.growth}, {"estates", b.estates}, {"server", b.memoryLimit}, {"page", b.page},
	}, func(s step) bool { return b.only != "" && s.name != b.only })
	if len(steps) == 0 {
		return fmt.Errorf("there is no measure %q; -help names them", b.only)
	}
	if err := b.prepare(); err != nil {
		return err
	}
	for _, step := range steps {
		if err := step.measure(); err != nil {
			return err
		}
		b.row("")
		if err := b.table.Flush(); err != nil {
			return err
		}
	}
	return nil
}

func (b *bench) path(name string) string { return filepath.Join(b.dir, name) }

func (b *bench) input(shape string, size int) string { return b.path(fmt.Sprint(shape, size)) }

func (b *bench) explain(format, input string) []string {
	return []string{b.path("whyplan"), "explain", "--format", format, input}
}

func (b *bench) row(format string, args ...any) { _, _ = fmt.Fprintf(b.table, format+"\n", args...) }

// within prints a figure, and flags it when it is past its bound.
func (b *bench) within(figure, bound float64) string {
	if figure > bound {
		b.missed = true
		return fmt.Sprintf("%.2f MISSED", figure)
	}
	return fmt.Sprintf("%.2f", figure)
}

func (b *bench) againstBaseline() error {
	roots := generated{"roots", 20_000}
	if err := b.generate(roots); err != nil {
		return err
	}
	for _, plan := range []struct {
		name, file           string
		mostTime, mostMemory float64
	}{{fmt.Sprint("estate ", large), b.input("estate", large), 0.16, 2.3}, {roots.String(), b.planOf(roots), 1.5, 10}} {
		info, err := os.Stat(plan.file)
		if err != nil {
			return err
		}
		commands, unbounded := [][]string{{b.path("baseline"), plan.file}, b.explain("json", plan.file)}, []string{"--brief", "--format=markdown", "--verbose", "--format=html"}
		for _, option := range unbounded {
			commands = append(commands, []string{b.path("whyplan"), "explain", option, plan.file})
		}
		runs, err := measure(b.rounds, commands...)
		if err != nil {
			return err
		}
		baseline, ours, size := runs[0], runs[1], float64(info.Size())
		b.row("%s (%.0f MB)\ttime\tagainst baseline\tpeak memory\tagainst input", plan.name, size/1e6)
		b.row("baseline\t%.2f s\t1.00\t%.0f MiB\t%.2f", baseline.seconds, baseline.memory/(1<<20), baseline.memory/size)
		b.row("explain --format json\t%.2f s\t%s\t%.0f MiB\t%s", ours.seconds, b.within(ours.seconds/baseline.seconds, plan.mostTime),
			ours.memory/(1<<20), b.within(ours.memory/size, plan.mostMemory))
		for i, other := range runs[2:] {
			b.row("explain %s\t%.2f s\t%.2f\t%.0f MiB\t%.2f", unbounded[i], other.seconds, other.seconds/baseline.seconds, other.memory/(1<<20), other.memory/size)
		}
	}
	return nil
}

func (b *bench) startUp() error {
	plan := testdata.Path("aws-vpc-cidr/plan.json")
	commands := [][]string{{b.path("baseline"), plan}}
	for _, format := range formats {
		commands = append(commands, b.explain(format, plan))
	}
	runs, err := measure(6*b.rounds, commands...)
	if err != nil {
		return err
	}
	b.row("small plan\tms\tms over baseline")
	b.row("baseline\t%.1f\t", runs[0].seconds*1e3)
	for i, format := range formats {
		ours := runs[i+1].seconds
		b.row("%s\t%.1f\t%s", format, ours*1e3, b.within((ours-runs[0].seconds)*1e3, mostStartUp.Seconds()*1e3))
	}
	return nil
}

func (b *bench) growth() error {
	b.row("ten times the input\tformat\tlarger run\ttime\tmemory\toutput")
	for _, shape := range shapes {
		for _, format := range formats {
			commands := [2][]string{b.explain(format, b.input(shape.name, small)), b.explain(format, b.input(shape.name, large))}
			if err := b.growthRow(shape.name, format, commands); err != nil {
				return err
			}
		}
	}
	return nil
}

// growthRow compares a command with the same on ten times the input.
func (b *bench) growthRow(shape, variant string, commands [2][]string) error {
	runs, err := measure(b.rounds, commands[:]...)
	if err != nil {
		return err
	}
	one, ten := runs[0], runs[1]
	b.row("%s\t%s\t%.2f s, %.0f MiB\t%s\t%s\t%s", shape, variant, ten.seconds, ten.memory/(1<<20), b.within(ten.seconds/one.seconds, mostGrowth),
		b.within(ten.memory/one.memory, mostGrowth), b.within(ten.output/one.output, mostGrowth))
	return nil
}
