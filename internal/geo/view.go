package geo

// A View is a map of a box, which is so many pixels wide.
type View struct {
	Box
	Width int
}

// metresPerUnit is about how far a unit of latitude is.
const metresPerUnit = 0.0111

// A frame is a view in the units of a [Point].
type frame struct {
	boxes        []box  // two if the view spans the 180th meridian
	across, down uint32 // the size of a pixel
	pixels       int64
}

func newFrame(v View) frame {
	f := frame{boxes: v.appendTo(nil)}
	var span uint32
	for _, b := range f.boxes {
		span += b.east - b.west
	}
	south, north := v.SouthWest.y(), v.NorthEast.y()
	f.across = max(span/uint32(v.Width), 1)
	f.down = max(uint32(float64(f.across)*cosine((south+north)/2)), 1)
	f.pixels = int64(v.Width) * ((north - south) / int64(f.down))
	return f
}

func (f *frame) overlaps(b box) bool {
	for _, own := range f.boxes {
		if b.south <= own.north && b.north >= own.south && b.west <= own.east && b.east >= own.west {
			return true
		}
	}
	return false
}

// shows reports whether a road with that box is in the view, and leads from one pixel to
// another. To leave out those that do not opens no gap in a line of roads.
func (f *frame) shows(b box) bool {
	return f.overlaps(b) && (b.west/f.across != b.east/f.across || b.south/f.down != b.north/f.down)
}

// samples returns how many spots of a road with that box tell its distances well enough.
func (f *frame) samples(b box) int {
	const pixelsApart, most = 24, 256
	pixels := int64((b.east-b.west)/f.across) + int64((b.north-b.south)/f.down)
	return int(min(2+pixels/pixelsApart, most))
}

// room returns how many roads the view can hold and stay legible.
func (f *frame) room() int {
	const pixelsPerRoad, least, most = 14, 20_000, 120_000
	return int(min(max(f.pixels/pixelsPerRoad, least), most))
}

// PixelMetres returns the size of a pixel.
func (f *frame) PixelMetres() float64 { return float64(f.down) * metresPerUnit }
