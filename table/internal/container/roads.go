package container

import (
	"context"

	"example.com/hoptable/internal/geo"
	"example.com/hoptable/internal/pipeline"
	"example.com/hoptable/internal/space"
)

// A table of roads has the head of their network in its header, and its pages in these.
const (
	roadSection   = "road"
	streetSection = "street"
)

// readRoads opens the network with that head. It returns nil if the head is damaged.
func (p *pieces) readRoads(head []byte) *space.Roads {
	var network *geo.Network
	file := p.edges.file
	roads := file.spaceSection(roadSection, func(number int) error { return network.Roads().Check(number) })
	streets := file.spaceSection(streetSection, func(number int) error { return network.Streets().Check(number) })
	network = geo.Open(head, geo.Store{
		Roads: roads.reader(), Streets: streets.reader(), Cache: file.Cache,
		Damaged: Damaged("the roads do not match their graph"),
	})
	if network == nil || network.Nodes() != p.outline.Nodes || !p.units.Equal(space.RoadUnits(network)) {
		return nil
	}
	streetPages := 0
	if network.HasStreets() {
		streetPages = network.Pages()
	}
	if roads.Pages() != network.Pages() || streets.Pages() != streetPages {
		return nil
	}
	return space.RoadsOf(network, p)
}

func (s *Section) reader() geo.Reader {
	return func(number int, parse func([]byte) error) error { return s.Page(number, maxPieceSize, parse) }
}

func (w *Writer) writeRoads(ctx context.Context, roads *space.Roads, jobs int) error {
	if roads == nil {
		return nil
	}
	network := roads.Network
	err := w.writeSection(ctx, roadSection, network.Pages(), network.Roads(), jobs)
	if err != nil || !network.HasStreets() {
		return err
	}
	return w.writeSection(ctx, streetSection, network.Pages(), network.Streets(), jobs)
}

func (w *Writer) writeSection(ctx context.Context, name string, pages int, section geo.Section, jobs int) error {
	return pipeline.Map(jobs, pipeline.Count(pages), func() pipeline.Worker[int, []Frame] {
		c := NewCompressor()
		return func(_ context.Context, number int) (frames []Frame, err error) {
			err = section.Read(number, func(plain []byte) error {
				frames = []Frame{{name, c.Fast(plain)}}
				return nil
			})
			return frames, err
		}
	})(ctx, w.Add)
}
