package plot

import (
	"image"
	"image/color"
	"image/draw"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

const fontSize = 15

// An anchor is the part of a text that stands at the given point, in halves of its width.
type anchor int

const (
	start anchor = iota
	centre
	end
)

// A canvas is a white picture to draw boxes and text on.
type canvas struct {
	*image.RGBA
	face font.Face
}

func newCanvas(width, height int) (*canvas, error) {
	parsed, err := opentype.Parse(goregular.TTF)
	if err != nil {
		return nil, err
	}
	face, err := opentype.NewFace(parsed, &opentype.FaceOptions{Size: fontSize, DPI: 72})
	if err != nil {
		return nil, err
	}
	return blank(width, height, face), nil
}

func blank(width, height int, face font.Face) *canvas {
	c := &canvas{image.NewRGBA(image.Rect(0, 0, width, height)), face}
	c.fill(0, 0, width, height, color.White)
	return c
}

func (c *canvas) fill(x, y, width, height int, colour color.Color) {
	draw.Draw(c.RGBA, image.Rect(x, y, x+width, y+height), image.NewUniform(colour), image.Point{}, draw.Src)
}

// text draws a line of text whose middle is at height y.
func (c *canvas) text(x, y int, a anchor, text string) {
	x -= font.MeasureString(c.face, text).Round() * int(a) / 2
	d := font.Drawer{Dst: c.RGBA, Src: image.NewUniform(ink), Face: c.face, Dot: fixed.P(x, y+fontSize/3)}
	d.DrawString(text)
}

// verticalText draws text that reads upwards, centred on a point.
func (c *canvas) verticalText(x, y int, text string) {
	length, thickness := font.MeasureString(c.face, text).Ceil()+2, fontSize+6
	flat := blank(length, thickness, c.face)
	flat.text(length/2, thickness/2, centre, text)
	for u := range length {
		for v := range thickness {
			c.Set(x-thickness/2+v, y+length/2-u, flat.At(u, v))
		}
	}
}
