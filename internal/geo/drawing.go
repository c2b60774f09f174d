package geo

import (
	"cmp"
	"context"
	"slices"

	"example.com/hoptable/internal/graph"
	"example.com/hoptable/internal/pipeline"
)

// mostWholePages is how many pages a view may touch and still show more than main roads.
const mostWholePages = 1500

// A Drawing is the roads that a view shows: all of each rank for which it has room.
type Drawing struct {
	frame
	Size  DrawingSize
	pages []int
	sheet func(page int) (*sheet, error)
	last  Rank
	jobs  int
}

// A DrawingSize counts roads, the points of their whole shapes, and their samples.
type DrawingSize struct{ Roads, Points, Samples int }

func (s *DrawingSize) add(more DrawingSize) {
	s.Roads += more.Roads
	s.Points += more.Points
	s.Samples += more.Samples
}

// A Drawn is a road on a map.
type Drawn struct {
	*road
	Street *Street
	Rank   Rank
	// Samples is how many spots, evenly spaced from its start to its end, are given a distance.
	Samples int
}

// Draw chooses the roads of a view. The drawing works on their pages with so many jobs.
func (n *Network) Draw(ctx context.Context, jobs int, v View) (*Drawing, error) {
	d := &Drawing{frame: newFrame(v), sheet: n.wholeSheet, jobs: jobs}
	for number, b := range n.index[0] {
		if d.overlaps(b) {
			d.pages = append(d.pages, number)
		}
	}
	if len(d.pages) > mostWholePages {
		d.sheet = n.overview.get
	}
	sizes, err := d.sizesByRank(ctx)
	if err != nil {
		return nil, err
	}
	d.Size = sizes[Trunk]
	for d.last < Path && d.Size.Roads+sizes[d.last+1].Roads <= d.room() {
		d.last++
		d.Size.add(sizes[d.last])
	}
	return d, nil
}

// sizesByRank measures all the roads that could be shown.
func (d *Drawing) sizesByRank(ctx context.Context) (sizes [ranks]DrawingSize, _ error) {
	byJob := make([][ranks]DrawingSize, pipeline.Jobs(d.jobs))
	err := pipeline.For(ctx, d.jobs, len(d.pages), func(job, i int) error {
		return d.eachOf(d.pages[i], Path, func(r Drawn) {
			byJob[job][r.Rank].add(DrawingSize{1, len(r.Shape), r.Samples})
		})
	})
	for _, own := range byJob {
		for rank, size := range own {
			sizes[rank].add(size)
		}
	}
	return sizes, err
}

// Each visits the roads, in an order that is the same for every drawing of the view.
func (d *Drawing) Each(ctx context.Context, visit func(Drawn)) error {
	for _, number := range d.pages {
		if err := cmp.Or(ctx.Err(), d.eachOf(number, d.last, visit)); err != nil {
			return err
		}
	}
	return nil
}

// eachOf visits the roads of a page that are in the view, up to a rank.
func (d *Drawing) eachOf(number int, last Rank, visit func(Drawn)) error {
	s, err := d.sheet(number)
	if err != nil {
		return err
	}
	for i, b := range s.boxes {
		if !d.shows(b) {
			continue
		}
		if r := s.drawn(i); r.Rank <= last {
			r.Samples = d.samples(b)
			visit(r)
		}
	}
	return nil
}

// Sample returns the first measure of each road's samples in turn. Beyond the limit of the
// spread it is Unreachable.
func (d *Drawing) Sample(ctx context.Context, spread *Spread) ([]graph.Weight, error) {
	byPage := make([][]graph.Weight, len(d.pages))
	err := pipeline.For(ctx, d.jobs, len(d.pages), func(_, i int) (err error) {
		byPage[i], err = d.samplePage(d.pages[i], *spread)
		return err
	})
	return slices.Concat(byPage...), err
}

// samplePage takes a copy of the spread, since its scratch space serves one job.
func (d *Drawing) samplePage(number int, s Spread) ([]graph.Weight, error) {
	s.marks = nil
	samples := make([]graph.Weight, 0, d.Size.Samples/len(d.pages))
	var failed error
	err := d.eachOf(number, d.last, func(r Drawn) {
		marks, err := s.waymarks(r.road)
		failed = cmp.Or(failed, err)
		for i := range r.Samples {
			at := offset(int64(whole) * int64(i) / int64(r.Samples-1))
			samples = append(samples, s.measureAt(r.road, marks, at))
		}
	})
	return samples, cmp.Or(err, failed)
}

// measureAt returns the first measure of a spot on a road, which has those waymarks.
func (s *Spread) measureAt(r *road, marks []waymark, at offset) graph.Weight {
	least := graph.Unreachable
	for _, mark := range marks {
		for heading, isAhead := range [2]bool{at >= mark.offset, at <= mark.offset} {
			if w := mark.weights[heading]; isAhead && w != graph.Unreachable {
				least = graph.Least(least, w+s.between(r, heading, mark.offset, at))
			}
		}
	}
	if least == graph.Unreachable || least>>AlongBits > s.Limit {
		return graph.Unreachable
	}
	return least >> AlongBits
}

// NearestRoad returns the road of any kind that passes nearest to a point. It reports false
// if there is none within so many metres.
func (n *Network) NearestRoad(at Point, metres float64) (_ Drawn, found bool, _ error) {
	var nearest *road
	near := newProbe(at, metres)
	err := n.searchTrees(&near, func(r *road) {
		if gap := near.toShape(r.Shape).gap; gap <= near.bound {
			nearest, near.bound = r, gap
		}
	})
	if err != nil || nearest == nil {
		return Drawn{}, false, err
	}
	s, err := n.wholeSheet(int(nearest.number) / pageSize)
	if err != nil {
		return Drawn{}, false, err
	}
	return s.drawn(int(nearest.number) % pageSize), true, nil
}
