package container

import (
	"context"

	"example.com/hoptable/internal/geo"
	"example.com/hoptable/internal/pipeline"
	"example.com/hoptable/internal/space"
)

// A table of roads has the head of their network in its header, and its pages here.
const roadSection = "road"

// readRoads opens the network with that head. It returns nil if the head is damaged.
func (p *pieces) readRoads(head []byte) *space.Roads {
	var network *geo.Network
	pages := p.edges.file.spaceSection(roadSection, func(number int) error { return network.CheckPage(number) })
	read := func(number int, parse func([]byte) error) error { return pages.Page(number, maxPieceSize, parse) }
	network = geo.Open(head, read, Damaged("the roads do not match their graph"))
	if network == nil || network.Pages() != pages.Pages() || network.Nodes() != p.outline.Nodes || !p.units.Equal(space.RoadUnits) {
		return nil
	}
	return space.RoadsOf(network, p)
}

func (w *Writer) writeRoads(ctx context.Context, roads *space.Roads, jobs int) error {
	if roads == nil {
		return nil
	}
	return pipeline.Map(jobs, pipeline.Count(roads.Network.Pages()), func() pipeline.Worker[int, []Frame] {
		c := NewCompressor()
		return func(_ context.Context, number int) (frames []Frame, err error) {
			err = roads.Network.Page(number, func(plain []byte) error {
				frames = []Frame{{roadSection, c.Strong(plain)}}
				return nil
			})
			return frames, err
		}
	})(ctx, w.Add)
}
