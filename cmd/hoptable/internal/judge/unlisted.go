package judge

import (
	"bytes"
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/hoptable/cmd/hoptable/internal/answer"
	"example.com/hoptable/internal/records"
	"example.com/hoptable/table"
)

// checkUnlisted refuses a folder with a case that its ledger lacks, unless the
// content shows that judge wrote it: not every release keeps a ledger.
func (j *Trial) checkUnlisted(ctx context.Context) error {
	if j.Folder == nil {
		return nil
	}
	checked := ""
	for _, path := range j.Folder.unlisted {
		stem := strings.TrimSuffix(path, filepath.Ext(path))
		if stem != checked && !j.isOwnCase(ctx, stem) {
			if err := ctx.Err(); err != nil {
				return err
			}
			return fmt.Errorf("%s has the name of a case, but is unknown to judge: move it away, or save to another folder: %w", path, fs.ErrInvalid)
		}
		checked = stem
	}
	return nil
}

// isOwnCase reports whether STEM.in is plain pairs and STEM.out their answers, to the byte.
func (j *Trial) isOwnCase(ctx context.Context, stem string) bool {
	input, inErr := os.ReadFile(stem + ".in")
	output, outErr := os.ReadFile(stem + ".out")
	pairs := j.plainPairs(string(input))
	forms := []answer.Options{{}, {Count: true}, {Path: true}, {Count: true, Path: true}}
	return inErr == nil && outErr == nil && len(pairs) > 0 && slices.ContainsFunc(forms, func(form answer.Options) bool {
		form.Format = answer.Plain
		rest := output
		for _, p := range pairs {
			text, err := answer.One(ctx, j.table, p, form)
			if err != nil || !bytes.HasPrefix(rest, text) {
				return false
			}
			rest = rest[len(text):]
		}
		return len(rest) == 0
	})
}

// plainPairs returns the pairs of an input in the default format, or else nil.
func (j *Trial) plainPairs(input string) (pairs []table.Pair) {
	for line := range strings.Lines(input) {
		names, err := records.Space.Split(strings.TrimSuffix(line, "\n"), nil)
		if err != nil || len(names) != 2 {
			return nil
		}
		states, err := j.table.States(names...)
		if err != nil || j.names(states...)+"\n" != line {
			return nil
		}
		pairs = append(pairs, table.Pair{Source: states[0], Target: states[1]})
	}
	return pairs
}
