package plot

import (
	"bytes"
	"image/color"
	"testing"

	"example.com/hoptable/bfs"
	"example.com/hoptable/table"
)

func TestSourcesRunDownAndTargetsAcross(t *testing.T) {
	space, _ := bfs.NewRange(0, 4, "x+1")
	var file bytes.Buffer
	if _, err := table.Write(t.Context(), &file, space, table.BuildOptions{}); err != nil {
		t.Fatal(err)
	}
	stored, err := table.Load(file.Bytes(), table.Options{})
	if err != nil {
		t.Fatal(err)
	}
	picture, err := Draw(t.Context(), stored)
	if err != nil {
		t.Fatal(err)
	}
	// Viridis runs from #440154 through #21918c to #fde725.
	for at, want := range map[[2]int]color.RGBA{
		{0, 0}: {0x44, 0x01, 0x54, 0xff}, {1, 3}: {0x21, 0x91, 0x8c, 0xff}, {0, 4}: {0xfd, 0xe7, 0x25, 0xff}, {4, 0}: grey,
	} {
		if got := picture.At(left+at[1]*side/5+9, top+at[0]*side/5+9); got != want {
			t.Errorf("the pair %v is %v, want %v", at, got, want)
		}
	}
}
