package isochrone

import (
	"cmp"
	"context"
	"slices"

	"example.com/hoptable/internal/geo"
	"example.com/hoptable/internal/graph"
)

// An atlas is the sheets of one belt that have been painted, in the order of their limits. None is finer
// than the one before, and each covers the areas of that one.
type atlas struct {
	spread *geo.Spread
	belt   belt
	all    []geo.Part // that the spread has reached in the belt
	sheets []paintedSheet
}

type paintedSheet struct {
	sheet
	bands *bandMap
}

// areas paints the sheets of some rising limits, and returns the area of each limit.
func (a *atlas) areas(ctx context.Context, limits []graph.Weight) (areas []Area, _ error) {
	for a.limits() < len(limits) {
		if err := a.add(ctx, firstSheet(a.spread, a.all, limits[a.limits():])); err != nil {
			return nil, err
		}
	}
	for _, s := range a.sheets {
		for band := range s.limits {
			area := s.bands.polygons(uint64(band))
			if err := cmp.Or(ctx.Err(), a.spread.Memory.Take(bytesOf(area))); err != nil {
				return nil, err
			}
			areas = append(areas, area)
		}
	}
	return areas, nil
}

// last returns the latest sheet, or an empty one.
func (a *atlas) last() paintedSheet {
	if len(a.sheets) == 0 {
		return paintedSheet{}
	}
	return a.sheets[len(a.sheets)-1]
}

// limits returns how many have been painted.
func (a *atlas) limits() (n int) {
	for _, s := range a.sheets {
		n += len(s.limits)
	}
	return n
}

// add paints a sheet, and makes it finer until it fits the junctions or has too many pixels.
// The sheet may lose its longer limits on the way, and take over those of the sheets before.
func (a *atlas) add(ctx context.Context, s sheet) error {
	const affordable, morePerPart = 1 << 22, 64 // pixels
	s.grain = max(s.grain, a.last().grain)
	for {
		parts, err := a.partsFor(s)
		if err != nil {
			return err
		}
		p := painter{sheet: s, spread: a.spread, belt: a.belt, parts: parts, inner: a.last().bands}
		misfits, err := p.paint()
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return err
		}
		mustRefine := misfits > 0 && s.grain >= finestGrain
		switch {
		case mustRefine && 4*p.pixels <= affordable+morePerPart*int64(len(parts)):
			s = a.refine(s)
		case mustRefine && misfits < len(s.limits): // the longer limits can wait for another sheet
			s.limits = s.limits[:misfits]
		default:
			a.sheets = append(a.sheets, paintedSheet{s, newBandMap(p.raster)})
			return nil
		}
	}
}

// refine halves the grain of a sheet, which takes over those that are then coarser.
func (a *atlas) refine(s sheet) sheet {
	s.grain /= 2
	for a.last().grain > s.grain {
		s.limits = slices.Concat(a.last().limits, s.limits)
		a.sheets = a.sheets[:len(a.sheets)-1]
	}
	return s
}

// partsFor returns those within the horizon of a sheet.
func (a *atlas) partsFor(s sheet) ([]geo.Part, error) {
	if horizon := Horizon(s.farthest()); horizon < a.spread.Limit {
		parts, err := reached(a.spread, horizon)
		return a.belt.choose(parts), err
	}
	return a.all, nil
}

// reached lists the parts of roads within a limit.
func reached(spread *geo.Spread, limit graph.Weight) (parts []geo.Part, _ error) {
	const batch = 1 << 8
	const bytesEach = 256 // in a list that grows, and with the stretch, which it keeps from being evicted
	var refusal error
	err := spread.Reached(limit, func(p geo.Part) {
		if refusal == nil && len(parts)%batch == 0 {
			refusal = spread.Memory.Take(batch * bytesEach)
		}
		if refusal == nil {
			parts = append(parts, p)
		}
	})
	return parts, cmp.Or(err, refusal)
}
