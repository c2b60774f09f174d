package main

import (
	"cmp"
	"os"
	"strings"

	"github.com/dustin/go-humanize/english"
	"github.com/spf13/cobra"

	"example.com/hoptable/cmd/hoptable/internal/answer"
	"example.com/hoptable/cmd/hoptable/internal/output"
	"example.com/hoptable/internal/atomicfile"
)

// rowFlags say where a command's rows go, and in what format.
type rowFlags struct {
	path, formatName string
	force            bool
	format           *output.Format // once they are checked
	output.Options
}

func (r *rowFlags) add(cmd *cobra.Command) {
	cmd.Flags().StringVarP(&r.path, "output", "o", "-", "the `FILE` to write, whose ending gives the format")
	addChoiceFlag(cmd, &r.formatName, "format", output.FormatNames(), "how to print answers")
	addForceFlag(cmd, &r.force)
}

// check chooses the format, and refuses an output that would replace an input.
func (r *rowFlags) check(cmd *cobra.Command, inputs []string) error {
	r.format = output.Named(r.formatName)
	if r.path == "-" {
		return atomicfile.DistinctStream(cmd.OutOrStdout(), inputs...)
	}
	chosen := cmd.Flag("format") == nil || cmd.Flag("format").Changed // a command without the flag has one format
	switch byName := output.ForFile(r.path); {
	case byName == nil && !chosen:
		var endings []string
		for _, f := range output.Formats {
			endings = append(endings, "."+f.Endings[0])
		}
		const format = "%s: end the output's name in %s, or choose with --format"
		return usagef(format, r.path, english.WordSeries(endings, "or"))
	case !chosen:
		r.format = byName
	case byName != nil && byName != r.format && byName != output.Plain:
		return usagef("--format %s contradicts the name %s", r.formatName, r.path)
	}
	catching.Wait() // so that no signal leaves a temporary file behind
	return cmp.Or(atomicfile.Distinct(r.path, inputs...), atomicfile.Check(r.path, r.force))
}

// write lets rows write to standard output, or to a file that appears whole or not at all.
func (r *rowFlags) write(cmd *cobra.Command, rows func(answer.Output) error) error {
	out := answer.Output{Writer: cmd.OutOrStdout(), Format: r.format, Options: r.Options}
	if r.path == "-" {
		return rows(out)
	}
	return atomicfile.Write(r.path, r.force, func(f *os.File) error {
		out.Writer = f
		return rows(out)
	})
}

var errAppendKeyed = usagef("--append adds columns to rows: leave out --format, or choose csv, tsv or geojson")

func addUnreachableFlag(cmd *cobra.Command) {
	const usage = "the `TEXT` for a pair without a way (default: inf in a table of numbers, but -1 for a puzzle)"
	cmd.Flags().String("unreachable", "", usage)
}

// unreachableText returns that of --unreachable, or nil for the default.
func unreachableText(cmd *cobra.Command) (*string, error) {
	flag := cmd.Flag("unreachable")
	switch text := flag.Value.String(); {
	case !flag.Changed:
		return nil, nil
	case strings.ContainsAny(text, "\r\n"):
		return nil, usagef("--unreachable has a line break")
	default:
		return &text, nil
	}
}

// noteNoWay says how many pairs have no way, which is easy to miss among many numbers.
func noteNoWay(cmd *cobra.Command, count, pairs int64, text string) {
	if count > 0 {
		notef(cmd, "no way for %d of %s, written as %q", count, english.Plural(int(pairs), "pair", ""), text)
	}
}
