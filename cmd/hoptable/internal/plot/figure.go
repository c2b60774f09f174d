package plot

import (
	"image"
	"image/color"
	"math"
	"math/big"

	"git.sr.ht/~sbinet/gg"
	"golang.org/x/image/font/gofont/goregular"
)

// The margins around a figure's area, and its other parts, in pixels.
const (
	left, top, right, bottom = 130, 50, 162, 70
	barGap, barWidth         = 30, 22
	tickSize, fontSize       = 5, 15
)

// A figure is an area of coloured pixels with a title, axes and a legend.
//
// Package gg draws its text and lines. The layout is ours because every command
// pays for a library at start-up, and gonum/plot nearly doubles that work.
type figure struct {
	*gg.Context
	width, height float64 // of the area
}

func newFigure(title string, width, height int, colour func(x, y int) color.RGBA) (*figure, error) {
	picture := image.NewRGBA(image.Rect(0, 0, left+width+right, top+height+bottom))
	f := &figure{gg.NewContextForRGBA(picture), float64(width), float64(height)}
	if err := f.LoadFontFaceFromBytes(goregular.TTF, fontSize); err != nil {
		return nil, err
	}
	f.SetColor(color.White)
	f.Clear()
	for i := range width * height {
		picture.SetRGBA(left+i%width, top+i/width, colour(i%width, i/width))
	}
	f.Translate(left, top)
	f.text(f.width/2, -top/2, centre, shorten(title, (width+2*left)/10))
	return f, nil
}

// An anchor is the part of a text's width that lies left of the given point.
type anchor float64

const start, centre, end anchor = 0, 0.5, 1

// text draws a line of text whose middle is at height y, and returns its width.
func (f *figure) text(x, y float64, a anchor, text string) float64 {
	f.SetColor(ink)
	f.DrawStringAnchored(text, x, y+fontSize/3, float64(a), 0)
	width, _ := f.MeasureString(text)
	return width
}

// verticalText draws text that reads upwards, beside the middle of the area.
func (f *figure) verticalText(x float64, text string) {
	f.Push()
	defer f.Pop()
	f.RotateAbout(-math.Pi/2, x, math.Round(f.height/2))
	f.text(x, math.Round(f.height/2), centre, text)
}

func (f *figure) fill(x, y, width, height float64, colour color.Color) {
	f.SetColor(colour)
	f.DrawRectangle(math.Floor(x), math.Floor(y), width, height)
	f.Fill()
}

// An axis is n rows or columns along one side of the area.
type axis struct {
	title string
	n     int
	name  func(i int) string
}

// pixel returns where the middle of row or column i lies on a side of some length.
func (a axis) pixel(i int, length float64) float64 { return (float64(i) + 0.5) * length / float64(a.n) }

// at returns the row or column under the middle of a pixel.
func (a axis) at(pixel, length int) int {
	return int(int64(2*pixel+1) * int64(a.n) / int64(2*length))
}

func (f *figure) drawAxes(rows, columns axis) {
	f.text(f.width/2, f.height+48, centre, columns.title)
	for _, i := range roundSteps(columns.n-1, int(f.width)/100) {
		x := columns.pixel(i, f.width)
		f.fill(x, f.height, 1, tickSize, ink)
		f.text(x, f.height+18, centre, shorten(columns.name(i), 11))
	}
	widest := 0.0
	for _, i := range roundSteps(rows.n-1, int(f.height)/50) {
		y := rows.pixel(i, f.height)
		f.fill(-tickSize, y, tickSize, 1, ink)
		widest = max(widest, f.text(-tickSize-4, y, end, shorten(rows.name(i), 11)))
	}
	f.verticalText(max(-widest-32, 16-left), rows.title)
}

func (f *figure) drawLegend(colours scale) {
	x, widest := f.width+barGap, 0.0
	for y := 0.0; y < f.height; y++ {
		f.fill(x, y, barWidth, 1, viridis(1-y/(f.height-1)))
	}
	for _, d := range colours.ticks(int(f.height) / 50) {
		y := (1 - colours.position(d)) * (f.height - 1)
		f.fill(x+barWidth, y, tickSize, 1, ink)
		widest = max(widest, f.text(x+barWidth+tickSize+4, y, start, colours.space.Measure().FormatSum(big.NewInt(d))))
	}
	f.verticalText(min(x+barWidth+widest+32, f.width+right-10), colours.title())
	if colours.unreachable {
		f.fill(x, f.height+37, barWidth, barWidth, grey)
		f.text(x+barWidth+tickSize, f.height+48, start, "unreachable")
	}
}

func shorten(text string, limit int) string {
	if runes := []rune(text); len(runes) > limit {
		return string(runes[:limit-1]) + "…"
	}
	return text
}

// roundSteps returns numbers from 0 to limit, a round step apart. It takes as
// many steps as there is room for, but no more than eight.
func roundSteps[N int | int64](limit N, room int) []N {
	most := N(min(max(room, 2), 8))
	for power := N(1); ; power *= 10 {
		for _, step := range []N{power, 2 * power, 5 * power} {
			if limit/step > most {
				continue
			}
			steps := make([]N, limit/step+1)
			for i := range steps {
				steps[i] = N(i) * step
			}
			return steps
		}
	}
}
