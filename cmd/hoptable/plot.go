package main

import (
	"image/png"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"example.com/hoptable/cmd/hoptable/internal/plot"
	"example.com/hoptable/internal/atomicfile"
	"example.com/hoptable/table"
)

type plotOptions struct{ output string }

func newPlotCommand() *cobra.Command {
	var o plotOptions
	cmd := &cobra.Command{
		Use:     "plot TABLE -o FILE.png",
		Short:   "Draw a table as a heat map",
		Example: "  hoptable plot classic.hop -o classic.png",
		Args:    oneTable,
		RunE:    o.run,
	}
	addOutputFlag(cmd, &o.output, "the `FILE` to write, ending in .png")
	return cmd
}

func (o *plotOptions) run(cmd *cobra.Command, args []string) error {
	if err := atomicfile.Distinct(o.output, args[0]); err != nil {
		return err
	}
	if !strings.EqualFold(filepath.Ext(o.output), ".png") {
		return usagef("%s: the output's name must end in .png", o.output)
	}
	t, err := table.Open(args[0], table.Options{})
	if err != nil {
		return err
	}
	defer closeTable(t)
	return atomicfile.Write(o.output, true, func(f *os.File) error {
		picture, err := plot.Draw(cmd.Context(), t)
		if err != nil {
			return err
		}
		return png.Encode(f, picture)
	})
}
