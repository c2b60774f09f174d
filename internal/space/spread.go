package space

import (
	"context"

	"example.com/hoptable/internal/geo"
)

// Spread is [geo.Network.Spread], in a space of roads.
func (s *Space) Spread(ctx context.Context, sources []Place, scope geo.Scope) (*geo.Spread, error) {
	places := make([]geo.Place, len(sources))
	for i, source := range sources {
		places[i] = source.road
	}
	spread, err := s.Roads().Network.Spread(ctx, s.Moves, places, scope)
	return spread, unknown(err)
}
